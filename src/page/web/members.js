// What sets hold. A member is one number: a vertex, or for an edge, (from + 1) * n + to, where the
// board has n vertices. So whatever the reader can click has a number of its own.
import { without } from "./copies.js";

/** @param {Field} field */
export function isSet({ kind }) {
  return kind === "vertices" || kind === "edges";
}

/**
 * @param {Content} content
 * @returns {number[]} none unless it is a set's
 */
export function membersOf(content) {
  return typeof content === "object" && content && "members" in content ? content.members : [];
}

/**
 * The members that join or leave one set.
 * @param {Content} old
 * @param {Content} now
 */
export function changeOf(old, now) {
  const [before, after] = old === now ? [[], []] : [membersOf(old), membersOf(now)];
  return { added: without(after, before), removed: without(before, after) };
}

/**
 * The members that join or leave any set.
 * @param {Content[]} before
 * @param {Content[]} after
 */
export function changedMembers(before, after) {
  return new Set(after.flatMap((now, field) => Object.values(changeOf(before[field], now)).flat()));
}

/**
 * @param {BoardData} board
 * @param {number} from
 * @param {number} to
 */
export function edgeMember({ labels }, from, to) {
  return (from + 1) * labels.length + to;
}

/**
 * @param {BoardData} board
 * @param {number} member
 */
export function isEdge({ labels }, member) {
  return member >= labels.length;
}

/**
 * "3", "0–3" or "0→3"
 * @param {BoardData} board
 * @param {number} member
 */
export function memberName(board, member) {
  const { labels, directed } = board;
  if (!isEdge(board, member)) return labels[member];
  const [from, to] = [Math.floor(member / labels.length) - 1, member % labels.length];
  return `${labels[from]}${directed ? "→" : "–"}${labels[to]}`;
}
