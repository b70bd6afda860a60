// The game on a page: the reader moves, and the certificate answers.
/* global momentAt, make, createBoard */
"use strict";

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @param {string} text */
const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

class Table {
  /** @param {Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
    this.hasMap = strategy.starts[0].opening !== undefined;
    this.start = 0;
    /** @type {Turn[]} */
    this.turns = [];
    /** How many turns there were before each of the reader's choices. @type {number[]} */
    this.choices = [];
    this.board = createBoard(byId("board"), strategy, (move) => this.play(move));
  }

  get player() {
    return this.strategy.starts[this.start].player;
  }

  get onMap() {
    return this.hasMap && this.turns.length === 0;
  }

  get now() {
    return this.turns.at(-1)?.after ?? momentAt(this.strategy, this.start, this.player);
  }

  restart() {
    [this.turns, this.choices] = [[], []];
    if (!this.hasMap) this.answer();
    this.show();
  }

  changeSides() {
    this.start = (this.start + 1) % this.strategy.starts.length;
    this.restart();
  }

  undo() {
    this.turns.length = this.choices.pop() ?? this.turns.length;
    this.show();
  }

  /** @param {number} move */
  play(move) {
    this.choices.push(this.turns.length);
    if (this.onMap) {
      this.start = this.strategy.starts.findIndex(({ opening }) => opening === move);
      this.turns.push({ move, mover: this.strategy.root.mover, after: this.now });
    } else {
      this.step(move);
    }
    this.answer();
    this.show();
  }

  /** @param {number} move */
  step(move) {
    const before = this.now;
    this.turns.push({ move, mover: before.mover, after: before.play(move) });
  }

  answer() {
    while (this.now.mover === this.player && this.now.moves.length > 0)
      this.step(this.now.moves[0]);
  }

  statusText() {
    const { players, moves, starts, root } = this.strategy;
    if (this.onMap)
      return `Choose a first move for ${players[root.mover]}, then play against the certificate.`;
    const last = this.turns.at(-1);
    const played = last
      ? `${sentence(`${players[last.mover]} plays ${moves[last.move].name}`)} `
      : "";
    if (this.now.result) return played + sentence(this.now.result);
    if (this.now.cut) return `${played}The strategy goes on, but this page holds only its top.`;
    const prospect = starts[this.start].wins ? "cannot stop the win" : "cannot win";
    return `${played}Your move: you are ${players[1 - this.player]}, and ${prospect}.`;
  }

  /** @param {Display} display */
  helpText({ zone, secondTree, scene }) {
    const lines = [];
    if (this.onMap) lines.push("A tick marks a move that wins, and a cross one that does not.");
    if (zone.length > 0)
      lines.push("The strategy needs only the shaded zone: a move outside it is wasted.");
    if (zone.length > 0 && secondTree)
      lines.push("The zone is two trees. When you break one, the answer mends it from the other.");
    if (scene.heaps)
      lines.push("Choose a counter to take it and those after it, or the heaps to leave.");
    if (this.strategy.gravity) lines.push("Choose any cell of a column to drop a stone into it.");
    else if (this.strategy.moves[0]?.cells.length === 2)
      lines.push("Choose the two cells of a domino in turn.");
    const drawn = byId("board").querySelector(".cell") !== null;
    lines.push(
      drawn
        ? "Keys: Tab to the board, arrows to move, Enter to play, U to undo."
        : "Keys: Tab, Enter, and U to undo.",
    );
    return lines.join(" ");
  }

  /** @param {Display} display */
  showMoves({ moves, zone, verdicts }) {
    const buttons = moves.map((move) => {
      const wins = verdicts.get(move);
      const kind =
        wins === undefined ? (zone.includes(move) ? "zone" : "") : wins ? "wins" : "fails";
      const button = make("button", kind, this.strategy.moves[move].name);
      if (kind) button.title = { zone: "in the zone", wins: "wins", fails: "does not win" }[kind];
      button.addEventListener("click", () => this.play(move));
      return button;
    });
    byId("moves").replaceChildren(...buttons);
  }

  showLine() {
    const items = this.turns.map(({ move, mover }) => {
      const item = make(
        "li",
        mover === this.player ? "certified" : "",
        this.strategy.moves[move].name,
      );
      item.title = this.strategy.players[mover];
      return item;
    });
    byId("line").replaceChildren(...items);
  }

  show() {
    const { starts, root } = this.strategy;
    const openings = this.onMap ? starts : [];
    const verdicts = new Map(
      openings.map(({ opening = 0, player }) => [opening, player === root.mover]),
    );
    /** @type {Display} */
    const display = this.onMap
      ? { scene: root, moves: [...verdicts.keys()], zone: [], turns: [], verdicts }
      : {
          scene: this.now,
          moves: this.now.moves,
          zone: this.now.zone,
          secondTree: this.now.secondTree,
          turns: this.turns,
          verdicts,
        };
    const focused = document.activeElement;
    this.board.show(display);
    this.showMoves(display);
    this.showLine();
    byId("board").classList.toggle("second-plays", this.player === 1);
    byId("status").textContent = this.statusText();
    byId("help").textContent = this.helpText(display);
    for (const id of ["undo", "restart"])
      byId(id).setAttribute("aria-disabled", String(this.choices.length === 0));
    // The button that had the keyboard may be gone.
    if (focused && !focused.isConnected) {
      (byId("moves").querySelector("button") ?? byId("undo")).focus({ preventScroll: true });
    }
  }
}

function setUpPage() {
  const table = new Table(JSON.parse(byId("strategy").textContent ?? ""));
  byId("undo").addEventListener("click", () => table.undo());
  byId("restart").addEventListener("click", () => table.restart());
  byId("swap").addEventListener("click", () => table.changeSides());
  byId("swap").hidden = table.hasMap || table.strategy.starts.length < 2;
  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "u" && !event.ctrlKey && !event.metaKey && !event.altKey)
      table.undo();
  });
  const { gravity, moves } = table.strategy;
  byId("choices").toggleAttribute("open", !gravity && moves[0]?.cells.length !== 1);
  table.restart();
}

setUpPage();
