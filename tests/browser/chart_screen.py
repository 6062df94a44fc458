"""Working a chart with the mouse, and reading it as a person does: by its axes."""

_TICKS = """(all, along) => all.map((text) => {
  const value = parseFloat(text.textContent.replace("−", "-").replace(",", "").replace("k", "e3"));
  return [value, text[along].baseVal[0].value];
}).filter(([value]) => !Number.isNaN(value))"""

_FAULTS = """(chart) => {
  const frame = chart.getBoundingClientRect();
  const labels = [...chart.querySelectorAll("text, .cv-ends button")];
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  return labels.filter((label, place) => {
    const box = boxes[place];
    const name = label.querySelector("span");
    return (name && name.scrollWidth > name.clientWidth)
      || overlap(box, frame, "left", "right") < box.width - 1
      || overlap(box, frame, "top", "bottom") < box.height - 1
      || boxes.slice(0, place).some((other) =>
        overlap(box, other, "left", "right") > 1 && overlap(box, other, "top", "bottom") > 1);
  }).map((label) => label.textContent);
}"""


def ticks(chart, axis="x"):
    """Each one's pixel by its value."""
    return dict(chart.locator(f".cv-{axis}").evaluate_all(_TICKS, axis))


def point_at(chart, tick):
    chart.hover(position={"x": ticks(chart)[tick], "y": 30})


def drag(chart, start, end):
    point_at(chart, start)
    chart.page.mouse.down()
    point_at(chart, end)
    chart.page.mouse.up()


def readout(chart):
    rows = chart.get_by_role("tooltip").locator("p")
    cells = rows.evaluate_all("all => all.map(row => [...row.children].map(c => c.textContent))")
    return {name: rest for _, name, *rest in cells}


def final_values(chart):
    """Where each curve ends, in the legend's order."""
    (low, bottom), *_, (high, top) = sorted(ticks(chart, "y").items())
    ends = chart.locator("polyline").evaluate_all("all => all.map(l => [...l.points].at(-1).y)")
    return [low + (high - low) * (bottom - end) / (bottom - top) for end in reversed(ends)]


def spoilt_labels(chart):
    """Those that are cut, or run into another."""
    return chart.evaluate(_FAULTS)
