import { ApiError, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { number } from "../text/format.js";
import { t } from "../text/i18n.js";
import { formDialog } from "./dialog.js";
import { input, select } from "./fields.js";
import { objection } from "./form.js";
import { button } from "./parts.js";
import { errorNotice } from "./states.js";
import { table } from "./table.js";
import { toast } from "./toast.js";

const ENCODINGS = ["UTF-8", "GB18030", "Big5", "Shift_JIS", "windows-1252", "UTF-16LE"];
const PREVIEW_BYTES = 16_384;
const PREVIEW_LINES = 5;

/**
 * Uploads a file byte for byte. The API guesses no encoding, so the user picks one and sees how the first lines read.
 * @param {string} target
 * @param {string} columns
 * @param {() => Content} [options] fields whose values become query parameters
 */
export function importButton(target, columns, options) {
  return button(t("Import CSV"), () => {
    const chooser = input(t("File"), "upload", {
      type: "file",
      accept: ".csv,.tsv,.txt",
      hint: t("Columns: {0}. All rows are stored, or none.", columns),
    });
    const encodings = select(
      t("Encoding"),
      "charset",
      ENCODINGS.map((name) => [name, name === "GB18030" ? "GBK / GB18030" : name]),
    );
    const preview = h("pre", { hidden: true, tabIndex: 0, ariaLabel: t("First lines") });
    const chosen = () => chooser.querySelector("input")?.files?.[0] ?? new Blob();
    const encoding = /** @type {HTMLSelectElement} */ (encodings.querySelector("select"));

    async function showPreview() {
      const text = new TextDecoder(encoding.value).decode(await chosen().slice(0, PREVIEW_BYTES).arrayBuffer(), {
        stream: true,
      });
      preview.textContent = text.split(/\r\n|\r|\n/, PREVIEW_LINES).join("\n");
      preview.hidden = !text;
    }

    encodings.onchange = showPreview;
    chooser.onchange = async () => {
      encoding.value = likelyEncoding(
        new Uint8Array(
          await chosen()
            .slice(0, 1 << 20)
            .arrayBuffer(),
        ),
      );
      await showPreview();
    };
    formDialog(t("Import CSV"), {
      fields: [chooser, h("div", "fields", encodings, options?.()), preview],
      submit: t("Import"),
      async run({ charset, upload: _, ...query }) {
        // A browser refuses to read a file that was saved again after it was chosen.
        const bytes = await chosen()
          .arrayBuffer()
          .catch(() => Promise.reject(objection("upload", t("The file has changed. Choose it again."))));
        const { imported } = await send("POST", target, new Blob([bytes]), {
          query,
          headers: { "Content-Type": `text/csv; charset=${charset}` },
        });
        toast(t("Rows imported: {0}", number(imported)));
      },
      drawError,
    });
  });
}

/** @param {Uint8Array} start */
function likelyEncoding(start) {
  if (start[0] === 0xff && start[1] === 0xfe) return "UTF-16LE";
  /** @param {string} name */
  function fits(name) {
    try {
      new TextDecoder(name, { fatal: true }).decode(start, { stream: true });
      return true;
    } catch {
      return false;
    }
  }
  return ["UTF-8", "GB18030"].find(fits) ?? "windows-1252";
}

/** @param {unknown} error */
function drawError(error) {
  if (!(error instanceof ApiError) || error.code !== "invalid-csv") return errorNotice(error);
  const rows = error.errors.map(({ field, message }) => {
    const [, row = "", column = field] = /^rows\[(\d+)\]\.?(.*)$/.exec(field) ?? [];
    return { row, column, message };
  });
  return [
    errorNotice(error, t("Nothing was imported.")),
    table(
      [
        [t("Row"), (fault) => fault.row],
        [t("Column"), (fault) => fault.column],
        [t("Problem"), (fault) => fault.message, "wide"],
      ],
      rows,
    ),
  ];
}
