// The socket to the table. It comes back by itself after a sleep or a lost network.

const QUIET = 10_000; // before asking whether the table is still there
const NO_ANSWER = 10_000;
const LONGEST_PAUSE = 4_000;
const TRIES_BEFORE_BLAMING_PROXY = 3;
const LOST = ["page.connection_lost"];

export class Connection {
  // `query()` says who is connecting. `on` has `message`, `lost` (told why), `silent` and `gone`.
  constructor(query, on) {
    Object.assign(this, { query, on, why: LOST, tries: 0 });
  }

  start() {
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
      Object.assign(this, { heardAt: Date.now(), askedAt: null, pause: 0, why: LOST, tries: 0 });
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
    this.on.lost(this.why);
    this.pause = Math.min(2 * (this.pause || 125), LONGEST_PAUSE);
    await new Promise((wake) => setTimeout(wake, this.pause));
    // A socket does not say why it was refused. A new table on this address has a new secret.
    const query = new URLSearchParams({ origin: location.origin });
    const answer = await fetch(`check?${query}`, { signal: AbortSignal.timeout?.(NO_ANSWER) }).catch(() => null);
    if (!answer?.ok && this.pause >= LONGEST_PAUSE / 2) this.on.silent();
    if (answer?.status === 404) return this.on.gone();
    this.why = await this.diagnose(answer);
    this.on.lost(this.why);
    this.open();
  }

  // The table tells of a proxy that changes `Host`. One that drops WebSockets shows only in this:
  // time after time the table answers, and its socket does not.
  async diagnose(answer) {
    this.tries = answer?.ok ? this.tries + 1 : 0;
    if (this.tries > TRIES_BEFORE_BLAMING_PROXY) return ["page.no_socket"];
    const refusal = answer?.status === 403 && (await answer.json().catch(() => null));
    return refusal?.message ?? LOST;
  }
}
