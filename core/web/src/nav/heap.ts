import { at } from "../values.js";

/** A binary heap that gives the lowest `rank` first. */
export class Heap<T extends { readonly rank: number }> {
  private readonly items: T[] = [];

  push(item: T): void {
    const { items } = this;
    let index = items.length;
    while (index > 0 && at(items, (index - 1) >> 1).rank > item.rank) {
      items[index] = at(items, (index - 1) >> 1);
      index = (index - 1) >> 1;
    }
    items[index] = item;
  }

  pop(): T | undefined {
    const { items } = this;
    const [first, last] = [items[0], items.pop()];
    if (!last || items.length === 0) return first;
    let index = 0;
    for (let child = 1; child < items.length; child = 2 * index + 1) {
      if ((items[child + 1]?.rank ?? Infinity) < at(items, child).rank) child++;
      if (at(items, child).rank >= last.rank) break;
      items[index] = at(items, child);
      index = child;
    }
    items[index] = last;
    return first;
  }
}
