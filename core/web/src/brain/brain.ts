import { limits } from "../bundle/limits.js";
import { drawFraction, type Stream } from "../random.js";
import type { Blackboard } from "./blackboard.js";
import { Frame } from "./frame.js";
import type { Graph, Node, Status } from "./graph.js";
import type { Host } from "./host.js";
import { enqueue, expire, type Inbox, type Message } from "./inbox.js";

/** The thinking part of one actor. */
export class Brain {
  frame: Frame | undefined;
  status: Status = "failure";
  inbox: Inbox = { waiting: [], expired: 0, overflowed: false };
  /** The id of the graph that a Swap Brain has asked for. */
  nextGraph: string | undefined;
  /** The event whose `payload` and `sender` a condition reads. */
  hearing: Message | undefined;
  /** Whether an Uninterruptible has been ticked in this think. */
  holdsEvents = false;
  /** Running nodes that an earlier sibling's tick may yet displace. */
  private readonly threatened: [Frame, Node][] = [];

  constructor(
    readonly host: Host,
    readonly number: number,
    readonly blackboard: Blackboard,
    readonly stream: Stream,
  ) {}

  fraction(): number {
    return drawFraction(this.stream);
  }

  think(): void {
    if (!this.frame) return;
    const waiting = this.inbox.waiting.length;
    this.status = this.frame.tickRoot();
    if (!this.holdsEvents) expire(this.inbox, waiting);
    this.holdsEvents = false;
  }

  /** Stops the graph that it runs, and takes another or none. */
  swap(graph: Graph | undefined): void {
    this.frame?.stopRoot();
    this.frame = graph && new Frame(this, graph);
    // Whatever the exit hooks have asked for is void.
    this.nextGraph = undefined;
    this.holdsEvents = false;
  }

  receive(message: Message): void {
    if (!this.frame || enqueue(this.inbox, message) || this.inbox.overflowed) return;
    this.inbox.overflowed = true;
    this.host.warn(this.number, `Events are being dropped: ${limits.waitingEvents} are waiting.`);
  }

  /** Ticks `node`. If that starts an action or enters a state, `running` is stopped just before. */
  tickAhead(frame: Frame, node: Node, running: Node): Status {
    const outer = this.threatened.length;
    this.threatened.push([frame, running]);
    const status = frame.tick(node);
    this.threatened.splice(outer);
    return status;
  }

  makeWay(): void {
    if (this.threatened.length === 0) return;
    // Emptied first, since an exit hook that this ticks starts actions too.
    for (const [frame, node] of this.threatened.splice(0).reverse()) frame.stop(node);
  }
}
