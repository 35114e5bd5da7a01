// The socket to the table. It comes back by itself after a sleep or a lost network.

const QUIET = 10_000; // before asking whether the table is still there
const NO_ANSWER = 10_000;
const LONGEST_PAUSE = 4_000;

export class Connection {
  // `query()` says who is connecting. `on` has `message`, `lost`, `silent` and `gone`.
  constructor(query, on) {
    Object.assign(this, { query, on });
    this.open();
    setInterval(() => this.probe(QUIET), 2_000);
    document.addEventListener("visibilitychange", () => this.probe(0));
    addEventListener("online", () => this.probe(0));
  }

  open() {
    const address = new URL(`socket?${this.query()}`, location.href);
    const socket = (this.socket = new WebSocket(address.href.replace(/^http/, "ws")));
    this.askedAt = Date.now();
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      Object.assign(this, { heardAt: Date.now(), askedAt: null, pause: 0 });
      this.on.message(JSON.parse(data));
    };
  }

  close() {
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  // A phone that wakes may hold a socket that looks open and is dead.
  probe(quiet) {
    if (!this.socket) return;
    if (this.askedAt) {
      if (Date.now() - this.askedAt > NO_ANSWER) this.retry();
    } else if (Date.now() - this.heardAt >= quiet) {
      this.askedAt = Date.now();
      this.send({ type: "ping" });
    }
  }

  async retry() {
    this.close();
    this.on.lost();
    this.pause = Math.min(2 * (this.pause || 125), LONGEST_PAUSE);
    await new Promise((wake) => setTimeout(wake, this.pause));
    // A socket does not say why it was refused. A new table on this address has a new secret.
    const asking = fetch(".", { method: "HEAD", signal: AbortSignal.timeout?.(NO_ANSWER) });
    const answer = await asking.catch(() => null);
    if (!answer?.ok && this.pause >= LONGEST_PAUSE / 2) this.on.silent();
    if (answer?.status === 404) this.on.gone();
    else this.open();
  }
}
