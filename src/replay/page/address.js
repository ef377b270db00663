// The moment in the page's address: #level=3&step=120, and with ghosts &agent=2. All count from 1.

// Browsers drop, or refuse, more than 100 changes in 30 seconds. So after a burst of them,
// there is one for each rest.
const ADDRESS_BURST = 20;
const ADDRESS_REST_MS = 400;

/** What an address asks for. Whatever it leaves out, or garbles, is 1. */
function momentOf(url) {
  const asked = new URLSearchParams(new URL(url).hash.slice(1));
  const number = (name) => Number.parseInt(asked.get(name), 10) || 1;
  return {
    level: number("level"),
    step: number("step"),
    agent: number("agent"),
    waits: asked.has("step"),
  };
}

class Address {
  constructor() {
    // A page that is inlined in a notebook has no address of its own.
    this.exists = /^(file|https?):$/.test(location.protocol);
    this.restsOwed = 0;
  }

  /** Playback leaves the burst for the pause that ends it. */
  follow({ recording, levelIndex, agentIndex }, step, isPlaying) {
    const agent = recording.agents.length > 1 ? `&agent=${agentIndex + 1}` : "";
    this.hash = `#level=${levelIndex + 1}&step=${step}${agent}`;
    if (this.restsOwed < (isPlaying ? 1 : ADDRESS_BURST)) this.update();
  }

  update() {
    if (!this.exists || location.hash === this.hash) return;
    if (this.restsOwed++ === 0) this.rest();
    history.replaceState(null, "", this.hash);
  }

  rest() {
    setTimeout(() => {
      if (--this.restsOwed > 0) this.rest();
      this.update();
    }, ADDRESS_REST_MS);
  }

  /** Where a page may not use the clipboard, the link is offered for copying by hand. */
  async copy() {
    const link = new URL(this.hash, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      write(byId("status"), "The link is copied.");
    } catch {
      prompt("The link to this moment:", link);
    }
  }
}
