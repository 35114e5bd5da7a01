// What is remembered: by this browser for every table, by this device for this table, and by this tab.

// Where storage is barred or full, the page works until it is reloaded.
function store(kind, prefix) {
  const attempt = (work) => {
    try {
      return work(window[kind]);
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(prefix + key))),
    set: (key, value) => attempt((storage) => storage.setItem(prefix + key, JSON.stringify(value))),
  };
}

export const browser = store("localStorage", "badugi-1 ");
export const device = store("localStorage", `badugi-1 ${location.pathname} `);
export const tab = store("sessionStorage", `badugi-1 ${location.pathname} `);
