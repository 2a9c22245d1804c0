// What has been typed and not yet sent. A live form needs none of this, since its address holds it.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {unknown} node @returns {node is Field} */
function isField(node) {
  return node instanceof Element && node.matches("input:not([type=hidden], [type=file]), select, textarea");
}

/** @param {Field} field @returns {field is HTMLInputElement} */
function isTick(field) {
  return field.matches("[type=checkbox], [type=radio]");
}

/** @param {Field} field */
function typedIn(field) {
  return isTick(field) ? String(field.checked) : field.value;
}

/** @param {Field} field @param {string} value */
function fill(field, value) {
  if (typedIn(field) === value) return; // setting it would move the caret
  if (isTick(field)) field.checked = value === "true";
  else field.value = value;
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return [...form.elements].filter(isField);
}

/** @param {Field} field */
function draftKey(field) {
  const form = field.form?.matches("[id]:not([data-live])") && field.form.getAttribute("id");
  return form ? `draft ${form} ${field.name} ${isTick(field) ? field.value : ""}` : "";
}

/** @param {Field} typed */
function keepDraft(typed) {
  if (!typed.form || !draftKey(typed)) return;
  // Choosing a radio button unticks another, with no event of its own.
  for (const field of fieldsOf(typed.form).filter((each) => each.name === typed.name)) {
    memory.set(draftKey(field), typedIn(field));
  }
}

/** Gives what forgets the drafts as they are now, once they have been accepted. @param {HTMLFormElement} form */
function draftsSent(form) {
  const sent = fieldsOf(form).map((field) => [draftKey(field), typedIn(field)]);
  return () => {
    for (const [key, value] of sent) if (memory.values[key] === value) memory.set(key, undefined);
    for (const picker of form.querySelectorAll("input")) if (picker.type === "file") picker.value = "";
  };
}

/** @param {Document} page */
function restoreDrafts(page) {
  for (const field of [...page.forms].flatMap(fieldsOf)) {
    const draft = memory.values[draftKey(field)];
    if (draft === undefined || draft === typedIn(field)) continue;
    fill(field, draft);
    field.closest("details")?.setAttribute("open", "");
  }
}
