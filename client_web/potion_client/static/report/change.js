// A child's lessons side by side, and their trend if there is one beyond chance.

import { h } from "../shared/redraw.js";
import { t } from "../shared/text.js";
import { dayAndTime, fraction, percentRight, seconds, timeField } from "./format.js";
import { panel, row, table } from "./widgets.js";

/**
 * @param {import("../shared/messages.js").Report} report
 * @param {import("../shared/messages.js").SharedSeat} learner
 */
export function change(report, learner) {
  const { lessons, trend } = learner;
  if (lessons.length < 2) return null;
  const began = new Map(report.lessons.map(({ id, started_at }) => [id, started_at]));
  const time = timeField(learner);
  const headings = ["lesson", "right", "time", "tasks"].map((column) => t(`report.column.${column}`));
  const rows = lessons.map((each) =>
    row(dayAndTime(began.get(each.lesson) ?? 0), [
      fraction(each),
      seconds(each[time]),
      fraction({ right: each.tasks_right, attempts: each.tasks }),
    ]),
  );
  const sentence = trend
    ? t("report.change.trend", {
        first: percentRight({ right: trend.earlier_right, attempts: trend.earlier_attempts }),
        last: percentRight({ right: trend.later_right, attempts: trend.later_attempts }),
      })
    : t("report.change.no_trend");
  return panel(
    "change",
    t("report.change.title"),
    learner.attempts > 0 && h("p", {}, sentence),
    h(
      "details",
      {},
      h("summary", {}, t("report.change.table")),
      table(t("report.change.table"), "counts", headings, rows.reverse()),
    ),
  );
}
