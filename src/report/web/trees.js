// Plays two trees, move for move as src/play/tree_policy.cpp does.
/* exported treePlan */
/* global bitsOf, hasCell, cellsMarked, TAKEN_BY */
"use strict";

/** The components of a growing set of edges. */
class Components {
  /** @param {[number, number][]} ends */
  constructor(ends) {
    this.ends = ends;
    /** @type {number[]} */
    this.parents = [];
  }

  /** @param {number} vertex */
  find(vertex) {
    let root = vertex;
    while (this.parents[root] !== undefined) root = this.parents[root];
    if (root !== vertex) this.parents[vertex] = root;
    return root;
  }

  /** @param {number} edge */
  spans(edge) {
    return this.find(this.ends[edge][0]) === this.find(this.ends[edge][1]);
  }

  /** False if it closes a cycle. @param {number} edge */
  add(edge) {
    const [a, b] = this.ends[edge].map((end) => this.find(end));
    if (a !== b) this.parents[Math.max(a, b)] = Math.min(a, b);
    return a !== b;
  }
}

/** The cell that mends a tree. @param {TreeStart} start @param {[number, number][]} ends @param {number[]} own @param {number[]} tree @param {number[]} other */
function flawOf({ joins }, ends, own, tree, other) {
  const joined = new Components(ends);
  if (joins) {
    for (const cell of [...own, ...tree]) joined.add(cell);
    return other.find((cell) => !joined.spans(cell));
  }
  // The goal edge is the last, and is added with the contracted ones.
  const kept = new Set([...own, ...tree, ...other]);
  ends.forEach((_, edge) => kept.has(edge) || joined.add(edge));
  return tree.find((cell) => !joined.add(cell));
}

/** @param {Strategy} strategy @param {TreeStart} start @param {Scene} scene @param {Side} player @param {number} [key] @returns {Plan} */
function treePlan(strategy, start, scene, player, key) {
  const free = cellsMarked(scene, ".");
  const sets = start.trees.map(bitsOf);
  const trees = sets.map((set) => free.filter((cell) => hasCell(set, cell)));
  const zone = free.filter((cell) => hasCell(sets[0] | sets[1], cell));
  const own = cellsMarked(scene, TAKEN_BY[player]);
  const ends = strategy.edges[start.graph];
  const choose = () =>
    free.find((cell) => cell === key) ??
    flawOf(start, ends, own, trees[0], trees[1]) ??
    flawOf(start, ends, own, trees[1], trees[0]) ??
    zone[0] ??
    free[0];
  const move = scene.mover === player ? choose() : undefined;
  return {
    move,
    zone: zone.filter((cell) => cell !== move),
    secondTree: trees[1].filter((cell) => cell !== move),
    cut: false,
    after: (_, next) => treePlan(strategy, start, next, player),
  };
}
