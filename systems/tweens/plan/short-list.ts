/**
 * The list with one more item, which is a new list if it had fewer than two. A first `push` makes
 * room for 17, and most of a tween's lists only ever hold one or two.
 */
export function appended<T>(list: T[], item: T): T[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0], item];
  list.push(item);
  return list;
}
