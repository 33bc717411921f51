// The server's token. It is kept apart from the state, so that it reaches no link and no stored work.

import { find, part } from "../dom.js";
import { text } from "../words.js";
import { readSetting, writeSetting } from "./storage.js";

export let token = readSetting("token");
/** @type {Promise<boolean> | null} */
let asking = null;

/** Calls that are refused together share one dialog. Resolves to whether a token was given. */
export function askForToken() {
  const [dialog, field] = [find("token-dialog", HTMLDialogElement), find("token", HTMLInputElement)];
  asking ??= new Promise((resolve) => {
    part("token-hint").textContent = token ? text.tokenWrong : text.tokenHint;
    dialog.returnValue = field.value = "";
    dialog.onclose = () => {
      asking = null;
      if (dialog.returnValue) writeSetting("token", (token = field.value.trim()));
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  });
  return asking;
}
