"use strict";

const toast = document.getElementById("toast");
let toastTimer;

function announce(message) {
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 3000);
}

// navigator.clipboard exists only on HTTPS and localhost, and a home network is neither.
function copy(text, button) {
  const box = document.createElement("textarea");
  box.className = "unseen";
  box.readOnly = true;
  box.value = text;
  button.after(box);
  box.select();
  box.setSelectionRange(0, text.length);
  if (document.execCommand("copy")) {
    box.remove();
    button.focus();
    announce(document.body.dataset.copied);
  } else {
    box.className = "";  // left selected, to copy by hand
  }
}

function checkAll(button) {
  const boxes = [...button.form.querySelectorAll(`input[name=${button.dataset.checkAll}]`)];
  const checked = !boxes.every((box) => box.checked);
  boxes.forEach((box) => (box.checked = checked));
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
}

function markErrors() {
  for (const slot of document.querySelectorAll("p.error[id]")) {
    const wrong = slot.textContent.trim() !== "";
    document.getElementById(slot.id.replace("error-", "field-"))?.setAttribute("aria-invalid", wrong);
    if (wrong) slot.closest("details")?.setAttribute("open", "");
  }
}

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("button, a");
  const data = pressed?.dataset ?? {};
  if ("copy" in data) copy(data.copy, pressed);
  if ("copyLink" in data) copy(location.origin + data.copyLink, pressed);
  if ("checkAll" in data) checkAll(pressed);
  if ("print" in data) window.print();
  if ("language" in data && location.pathname === "/") {
    const here = new URL(location);  // the address has followed the typing; the link has not
    here.searchParams.set("lang", data.language);
    pressed.href = here;
  }
});

// Enter presses the button that a field names, or none, in place of the form's first.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && event.target.matches("[data-enter], #inputs input, #change input")) {
    event.preventDefault();
    document.getElementById(event.target.closest("#change") ? "compare" : event.target.dataset.enter)?.click();
  }
});

// Numbers typed for nobody in particular must not override whoever is picked next.
document.getElementById("character")?.addEventListener("input", (event) => {
  if (event.target.name === "who") {
    for (const field of event.currentTarget.querySelectorAll(".fields :is(input, select)")) {
      if (!["seed", "all_rolls"].includes(field.name)) field.value = "";
    }
  }
});

// Odds that were about to be asked for must not replace a roll that came just after the typing.
let rolledSinceTyping = false;
document.getElementById("inputs")?.addEventListener("input", () => (rolledSinceTyping = false));
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.requestConfig.verb === "post") rolledSinceTyping = true;
  else if (rolledSinceTyping) event.preventDefault();
});

document.addEventListener("htmx:afterSettle", (event) => {
  markErrors();
  // A change of input would replace a roll that is waiting for real dice.
  document.getElementById("inputs")?.toggleAttribute("inert", !!document.getElementById("field-total"));
  if (event.target.id === "main") {
    event.target.focus({ preventScroll: true });
    const mistake = event.target.querySelector("p.error:not(:empty)");
    requestAnimationFrame(() => mistake?.scrollIntoView({ block: "center" }));
  }
  if (event.detail.requestConfig?.verb === "post" && event.target.id === "answer") {
    const weighing = document.querySelector("#change[open] #compare");  // a phone's keyboard would hide the odds
    (weighing ?? document.getElementById("field-total") ?? event.target).focus({ preventScroll: true });
  }
});
document.addEventListener("htmx:sendError", () => announce(document.body.dataset.offline));

// The token is in a cookie by now. Keep it out of an address that may be shared.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
markErrors();
