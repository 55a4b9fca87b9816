import { limits } from "../bundle/limits.js";
import type { Item } from "../values.js";
import type { NodeState } from "./frame.js";

export interface Message {
  /** The event's id. */
  readonly event: string;
  readonly sender: number;
  readonly payload?: Item | undefined;
}

/** An actor's queue of events. It is plain data, so that a save can hold it. */
export interface Inbox {
  waiting: Message[];
  /** How many have expired. The serial number of the oldest that waits is one more. */
  expired: number;
  overflowed: boolean;
}

/** Gives whether there was room. */
export function enqueue(inbox: Inbox, message: Message): boolean {
  const hasRoom = inbox.waiting.length < limits.waitingEvents;
  if (hasRoom) inbox.waiting.push(message);
  return hasRoom;
}

export function expire(inbox: Inbox, count: number): void {
  inbox.waiting.splice(0, count);
  inbox.expired += count;
}

/** The oldest event that a node has not heard, which it then has. */
export function hear(inbox: Inbox, listener: NodeState): Message | undefined {
  const heard = Math.max(listener.heard, inbox.expired);
  const next = inbox.waiting[heard - inbox.expired];
  if (next) listener.heard = heard + 1;
  return next;
}
