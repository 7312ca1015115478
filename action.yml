name: babalint
description: Lists what a pull request changes in your Baba Is You-style levels, checks them, and solves the changed ones.
branding: { icon: check-square, color: purple }
inputs:
  paths:
    description: The levels or folders to check, one on each line.
    default: .
  working-directory:
    description: The folder to run in.
    default: .
  base:
    description: The commit to compare with. The default is the pull request's base. With none, every level is solved.
  solve-flags:
    description: More flags for `babalint solve`, such as `--time 30 --strict`.
  install:
    description: "`release` downloads the binary. `source` builds this action's own commit with cargo."
    default: release
  version:
    description: The release to download, such as 0.2.0. The default is this action's own version.
  sha256:
    description: The checksum that the archive must have. The default is the one in the release's SHA256SUMS.
  releases:
    description: The URL that holds a folder for each release. The default is that of this action's repository.
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Through the environment, an input stays text.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SOLVE_FLAGS: ${{ inputs.solve-flags }}
        INPUT_INSTALL: ${{ inputs.install }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_SHA256: ${{ inputs.sha256 }}
        INPUT_RELEASES: ${{ inputs.releases }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action"
