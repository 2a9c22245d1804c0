// Fetches screens. Only the newest request is ever shown, and until it is, answers are marked as out of date.

/** @typedef {"visit" | "return" | "in-place" | "typing" | "following"} Reason */

const FOLLOW_EVERY_MS = 400;
const TYPING_PAUSE_MS = 120;
const QUESTION = "form#ask"; // on the question screen, and in the scene editor

/** The screen that is being fetched. @type {AbortController | null} */
let fetching = null;
/** The screen that could not be fetched. @type {[string, Reason] | null} */
let owed = null;
let shownRevision = "";
let typingTimer = 0;
/** Of what sent the last change, or of the nearest thing around it. */
let tappedId = "";

/** Takes the screen over from whatever was on its way. */
function takeOver() {
  clearTimeout(typingTimer);
  fetching?.abort();
  owed = null;
  fetching = new AbortController();
  return fetching;
}

/** @param {string} address @param {Reason} reason */
async function show(address, reason) {
  const control = takeOver();
  mark("stale", true);
  const page = pageIn(await ask(address, {}, 120, control));
  if (fetching !== control) return;
  fetching = null;
  mark("offline", !page);
  if (!page) stopWaiting();
  const onward = page && reason === "following" && whereTheTableWent(page);
  if (onward) show(onward, "visit");
  else if (page) display(page, reason, address.split("#")[1]);
  else owed = [address, reason];
}

/** A result stays to be read until there is somewhere new to go. @param {Document} page */
function whereTheTableWent(page) {
  const [was, now] = [document, page].map((each) => each.querySelector("#onward a")?.getAttribute("href"));
  return document.getElementById("onward") && now !== was ? now : null;
}

/** @param {Document} page @param {Reason} reason @param {string} [anchor] */
function display(page, reason, anchor) {
  const address = page.body.dataset.address ?? "/";
  const quietly = reason === "typing" || reason === "following";
  const moves = reason === "visit" || reason === "return";
  if (reason === "visit" && address !== host.address()) {
    history.replaceState({ scrollY }, "");
    history.pushState(null, "", host.href(address));
  }
  const isReplaced = forgetOtherCampaign(page);
  if (isReplaced) for (const id of ["notice", "screen"]) document.getElementById(id)?.replaceChildren();
  if (moves || isReplaced) stopWaiting();
  restoreDrafts(page, moves);
  const typing = document.activeElement;
  const typed = quietly && isField(typing) && typing.form?.matches("[data-live]") ? typedIn(typing) : null;
  const twin = typing?.id && page.getElementById(typing.id);
  if (typed !== null && isField(twin)) fill(twin, typed);
  const notice = document.getElementById("notice");
  const held = moves ? null : isField(typing) && quietly ? typing : document.getElementById(tappedId);
  const top = held?.getBoundingClientRect().top ?? 0;
  const card = held?.closest(".prompt");
  if (notice) document.getElementById("screen")?.before(notice); // where the new page has it
  if (moves && page.title !== document.title) document.getElementById("screen")?.replaceChildren();
  if (moves) tappedId = "";
  morphInto(page, (old) => reason === "following" && old.matches("[data-keep]"));
  placeNotice();
  // What is above it may have grown or shrunk.
  if (held?.isConnected && held.getClientRects().length) scrollBy(0, held.getBoundingClientRect().top - top);
  // What was tapped is gone, so its card's next move, or else the first card's, must be in sight.
  else if (card && !quietly) {
    const next = card.isConnected ? card : document.querySelector(".prompt");
    next?.querySelector(".main")?.scrollIntoView({ block: "nearest" });
  }
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  arrive();
  if (moves) scrollTo(0, reason === "return" ? (history.state?.scrollY ?? 0) : 0);
  if (anchor) jumpTo(anchor);
  else if (!quietly) focusOnArrival(moves);
  pressWhatWaited();
}

/** Below what was tapped, where it is seen, covers nothing and does not move that button. */
function placeNotice() {
  const [notice, tapped] = [document.getElementById("notice"), document.getElementById(tappedId)];
  const part = tapped?.closest("#screen :is(form:not([data-live]), .card, .panel)");
  if (notice?.firstElementChild) part?.after(notice);
}

/** Takes note of the screen that is now open. */
function arrive() {
  shownRevision = document.body.dataset.revision ?? "";
  noteAddress(document.body.dataset.address ?? "/");
  mark("stale", false);
}

/** @param {string} address */
function noteAddress(address) {
  for (const key of document.body.dataset.rememberAs?.match(/\S+/g) ?? []) memory.set(`address ${key}`, address);
  try {
    history.replaceState(history.state, "", host.href(address));
  } catch {} // Safari limits how often
}

/** @param {boolean} moved */
function focusOnArrival(moved) {
  const wrong = document.querySelector("#notice .error") && document.querySelector("[aria-invalid]");
  const wanted = wrong || document.querySelector("[autofocus]");
  if (wanted instanceof HTMLElement) wanted.focus();
  else if (moved) document.getElementById("main")?.focus({ preventScroll: true });
}

/** @param {string} anchor */
function jumpTo(anchor) {
  const target = document.getElementById(anchor);
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView();
  target?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
function valuesOf(form, button = null) {
  const values = new FormData(form);
  if (button?.name) values.append(button.name, button.value);
  return values;
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
function actionOf(form, button = null) {
  return button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "/";
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
function addressOf(form, button = null) {
  const [path, anchor] = actionOf(form, button).split("#");
  const query = new URLSearchParams([...valuesOf(form, button)].map(([name, value]) => [name, String(value)]));
  const earlier = button?.name === "switch" && memory.values[`address feat-${button.value}`];
  if (earlier) query.set("earlier", earlier);
  return `${path}?${query}${anchor ? `#${anchor}` : ""}`;
}

/** @param {HTMLFormElement} form */
function askAfterTyping(form) {
  const address = addressOf(form);
  takeOver();
  noteAddress(address);
  mark("stale", true);
  typingTimer = setTimeout(() => show(address, "typing"), TYPING_PAUSE_MS);
}

/** Keeps the screen level with the campaign, and catches up after sleep or a restart. */
async function follow() {
  const before = shownRevision;
  const sample = document.body.dataset.address?.match(/^\/sample-\w+/)?.[0] ?? "";
  const reply = document.hidden ? undefined : await ask(`${sample}/revision`, {}, 4);
  if (reply !== undefined && !owed) mark("offline", !reply);
  if (reply && !fetching && before === shownRevision) {
    // A question is asked again from its form, since its address also names the rules of that time.
    const question = document.querySelector(QUESTION);
    if (owed) show(...owed);
    else if ((reply.ok ? reply.text : "") !== shownRevision) {
      show(question instanceof HTMLFormElement ? addressOf(question) : host.address(), "following");
    }
  }
  setTimeout(follow, FOLLOW_EVERY_MS);
}
