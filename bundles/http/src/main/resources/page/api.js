// Talks to the server.

// Without a user and password that the address may hold, which fetch refuses.
export const url = path => new URL(path, location.origin + location.pathname);

export class Problem extends Error {
  constructor(status, errors) {
    super(errors.join('\n'));
    this.status = status;
    this.errors = errors;
  }
}

async function send(path, options) {
  const response = await fetch(url(path), options).catch(() => {
    throw new Problem(0, ['The server does not answer.']);
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Problem(response.status, problem.errors ?? [`The server answered ${response.status}.`]);
  }
  return response;
}

export const get = async path => (await send(path)).json();

export const getText = async path => (await send(path)).text();

export async function post(path, body = '', headers = {}) {
  return (await send(path, {method: 'POST', body, headers: {'Content-Type': 'application/json', ...headers}})).json();
}

const troubles = new Map();

function report(source, error) {
  if (error) {
    troubles.set(source, error.message);
  } else {
    troubles.delete(source);
  }
  const [first] = troubles.values();
  const text = first ? `${first} Trying again; what you see may be out of date.` : '';
  const banner = document.getElementById('trouble');
  if (banner.textContent !== text) {
    banner.textContent = text;
  }
}

/** Calls refresh until it returns true or the signal is aborted. A failure shows in the banner while it lasts. */
export async function poll(signal, milliseconds, refresh) {
  let done = false;
  while (!done && !signal.aborted) {
    try {
      done = !document.hidden && await refresh() === true;
      report(refresh, null);
    } catch (error) {
      report(refresh, error);
    }
    await new Promise(resolve => setTimeout(resolve, milliseconds));
  }
  report(refresh, null);
}
