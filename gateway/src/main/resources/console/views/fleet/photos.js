import { request } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { infoDialog } from "../../ui/dialog.js";
import { button, card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedList } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { command } from "./commands.js";

/**
 * @param {string} target the terminal's address in the API
 * @param {AbortSignal} signal
 */
export function photos(target, signal) {
  /** @type {Map<string, Promise<string>>} */
  const addresses = new Map();

  /**
   * A file needs the token, which an `img` cannot send, so it is fetched and given an address of its own.
   * @param {Api.Photo} photo
   */
  function addressOf({ id }) {
    const address =
      addresses.get(id) ??
      request("GET", `${target}/photos/${id}`, undefined, { signal }).then(async (reply) => {
        const made = URL.createObjectURL(await reply.blob());
        signal.addEventListener("abort", () => URL.revokeObjectURL(made));
        return made;
      });
    addresses.set(id, address);
    address.catch(() => addresses.delete(id));
    return address;
  }

  /** @param {Api.Photo} photo */
  function tile(photo) {
    const caption = h("figcaption", {}, time(photo.takenAt), " · ", t("Channel {0}", photo.channel));
    if (photo.contentType !== "image/jpeg") {
      const save = async () =>
        h("a", { href: await addressOf(photo), download: `${photo.terminal}-${photo.id}` }).click();
      return h("figure", {}, button(t("Download {0}", photo.contentType), save), caption);
    }
    const image = h("img", { alt: t("Photo") });
    addressOf(photo).then(
      (src) => Object.assign(image, { src }),
      () => Object.assign(image, { alt: t("The photo could not be loaded") }),
    );
    return h("figure", {}, h("button", { onclick: () => infoDialog(t("Photo"), image.cloneNode()) }, image), caption);
  }

  async function take() {
    await command(target, "0x8801", { channel: 1 });
    toast(t("Asked for. It appears here once the terminal has uploaded it."));
  }

  const draw = (/** @type {Api.Photo[]} */ items) => h("div", "photos", items.map(tile));
  return card(
    t("Photos"),
    pagedList({ signal, target: `${target}/photos`, pageSize: 6, empty: () => emptyState(t("No photos")), draw }),
    button(t("Take a photo"), take),
  );
}
