/** The body of the board's empty page. Its host adds the style, the script and a content security policy. */
export const MARKUP = `
  <p id="empty" role="status" hidden></p>
  <button id="starter" class="worded" hidden>Start with a small level</button>
  <main id="level" hidden>
    <header class="bar">
      <div id="heading"><h1 id="title"></h1><span id="facts"></span></div>
      <span id="levels" class="group" role="group" aria-label="Levels" data-commands="previousLevel goToLevel nextLevel"></span>
      <span class="group far" role="group" aria-label="View" data-commands="zoomOut fit zoomIn keys"></span>
      <span class="group" data-commands="review play stop"></span>
    </header>
    <div id="controls">
      <div id="tools" class="bar">
        <span class="group" role="group" aria-label="Tool" data-commands="select draw line box fill"></span>
        <span class="group" role="group" aria-label="Selection" data-commands="turn delete"></span>
        <span class="group" role="group" aria-label="History" data-commands="undo redo"></span>
        <span class="group far" data-commands="size"></span>
      </div>
      <div id="palette" class="bar">
        <span class="group" data-commands="erase"></span>
        <input id="brush" aria-label="Brush: an object, a word or a sentence" placeholder="wall, WIN, baba is you" spellcheck="false" autocomplete="off">
        <span id="offers" role="group" aria-label="Kinds for the brush"></span>
      </div>
      <div id="player" class="bar" role="group" aria-label="Play" data-commands="restart takeBack wait hint"></div>
      <div id="stepper" class="bar" role="group" aria-label="Step through the moves">
        <span class="group" data-commands="firstStep stepBack stepOn lastStep"></span>
        <input id="step" type="range" min="0" aria-label="Move">
        <span class="group" data-commands="takeOver"></span>
      </div>
      <div id="outcome" class="bar"><span><span id="caption" role="status"></span> <span id="advice" role="status"></span></span><span class="group" data-commands="store accept"></span></div>
    </div>
    <div id="stage" tabindex="0" role="application" aria-label="The board" aria-describedby="help"></div>
    <footer>
      <p id="status"><span id="selection" role="status"></span><span id="help"></span></p>
      <p id="note" role="alert"></p>
    </footer>
    <aside>
      <p id="proof"><span id="verdict" role="status"></span><span id="replays" role="group" aria-label="Solutions"></span><button id="solve" class="link"></button><button id="stopSearch" class="link" aria-label="Stop the search">Stop</button></p>
      <ul id="shortcuts" aria-label="Shortcuts"></ul>
      <div id="report" role="region" aria-label="Review">
        <header><h2>Review</h2><button id="endReview" class="link"></button></header>
        <p id="reviewing" role="status"></p>
        <div id="sections"></div>
      </div>
      <section><h2>Rules</h2><ul id="rules"></ul></section>
      <section class="wide"><h2>Findings</h2><ul id="findings"></ul></section>
      <section><h2 title="Select a word to see the tiles that it can reach">Can form</h2><ul id="possible"></ul></section>
    </aside>
  </main>
  <dialog id="sizing" aria-label="Size, rows and columns">
    <p class="bar">
      <label>Width <input id="width" type="number" min="1"></label>
      <label>Height <input id="height" type="number" min="1"></label>
      <span class="group far" data-commands="resize"></span>
    </p>
    <p id="lines" data-commands="insertRow removeRow insertColumn removeColumn"></p>
  </dialog>
  <dialog id="manual" aria-label="Keys"></dialog>
`;
