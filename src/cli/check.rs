//! `babalint check`.

use super::arguments::Check;
use super::context::{Context, no_level_found};
use super::report::{Part, Reporter};
use super::rewrite::{Changes, Rewriter};
use super::{Failure, Outcome, output};
use crate::project::Candidate;

pub fn run(arguments: &Check) -> Result<Outcome, Failure> {
    let context = Context::new(&arguments.reading, arguments.fail_on)?;
    let inputs = context.inputs(&arguments.paths, arguments.force_exclude)?;
    let rewriter = Rewriter::new(arguments, &context, &inputs)?;
    // Where standard output carries a level or a patch, the findings make way.
    let to_stderr = arguments.diff || rewriter.is_active() && inputs.is_stdin;
    let reporter = Reporter::new(arguments.format, &context.cwd, to_stderr);

    let check = |file: &Candidate, analysis| {
        let (analysis, changes) = rewriter.rewrite(file, analysis);
        (reporter.part(file, &analysis), changes)
    };
    let (mut results, outcome) = context.each_level(&inputs, check);
    if results.is_empty() && outcome == Outcome::Clean && !arguments.force_exclude {
        return Err(no_level_found(&arguments.paths));
    }
    results.extend(context.configs_with_findings(&inputs).map(|(file, analysis)| check(&file, analysis)));
    let (parts, changes): (Vec<Part>, Vec<Changes>) = results.into_iter().unzip();
    let fails = parts.iter().any(Part::fails);
    let (notes, rewritten) = rewriter.finish(changes)?;
    if arguments.diff {
        output::log(&notes);
    } else if !parts.is_empty() || outcome == Outcome::Clean || reporter.is_document() {
        reporter.print(parts, &notes)?;
    }
    Ok(outcome.max(rewritten).max(if fails { Outcome::Findings } else { Outcome::Clean }))
}
