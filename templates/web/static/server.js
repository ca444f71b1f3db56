// Requests to the page's own server. Each gives a reply, which may be { error }; none throws.

const MOST_BYTES = Number(document.body.dataset.mostBytes);

const failure = (fault, field = "") => ({ error: { field, place: [], fault } });

/** Sends a file or JSON. An answer that is a file is saved. */
export async function ask(route, sent = {}) {
  const isFile = sent instanceof File;
  const body = isFile ? sent : new Blob([JSON.stringify(sent)], { type: "application/json" });
  if (body.size > MOST_BYTES) {
    return failure(`this is larger than ${MOST_BYTES / 1e6} MB. Use fewer rows.`, isFile ? "upload" : "data.rows");
  }
  try {
    const response = await fetch(route, { method: "POST", body });
    if (!response.ok) return failure(`tracer failed (status ${response.status}). Its terminal may say why.`);
    const name = response.headers.get("Content-Disposition")?.split("filename=")[1];
    if (!name) return await response.json();
    save(await response.blob(), name);
    return { saved: name, notes: JSON.parse(response.headers.get("Tracer-Notes")) };
  } catch {
    return failure("tracer isn't answering. Start it again with: tracer serve");
  }
}

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** One run at a time. However many calls come during a run, just one more follows it. */
export function coalesced(action) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await action();
      }
    } finally {
      isRunning = false;
    }
  };
}
