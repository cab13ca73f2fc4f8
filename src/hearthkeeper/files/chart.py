"""The odds as a bar chart, sized for a phone. Drawing blocks, so call it in a thread."""

import io
from math import ceil

from ..engine import Odds, percent

WIDTH = 760
HEIGHT = 520
LEFT = 88
TOP = 46
RIGHT = 745
BOTTOM = 420
PAPER = "#2b2d31"
GRID = "#4e5058"
INK = "#f2f3f5"
BAR = "#e8a33d"
MOST_LABELS = 12
MOST_FIGURES = 8


def draw_chart(odds: Odds) -> bytes:
    from PIL import Image, ImageDraw, ImageFont  # late: it stays out of memory until someone asks

    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(26)
    small = ImageFont.load_default(22)

    def height(share: float) -> float:
        return BOTTOM - share * (BOTTOM - TOP)

    for mark in (0, 25, 50, 75, 90, 100):
        pen.line([(LEFT, height(mark / 100)), (RIGHT, height(mark / 100))], GRID, 2)
        pen.text((LEFT - 10, height(mark / 100)), f"{mark}%", INK, font, "rm")
    slot = (RIGHT - LEFT) / len(odds.bars)
    labelled = ceil(len(odds.bars) / MOST_LABELS)
    figured = ceil(len(odds.bars) / MOST_FIGURES)
    for index, bar in enumerate(odds.bars):
        middle = LEFT + slot * (index + 0.5)
        top = height(float(bar.chance))
        box = [(middle - slot * 0.38, top), (middle + slot * 0.38, BOTTOM)]
        pen.rectangle(box, fill=BAR if bar.in_reach else PAPER, outline=BAR, width=min(3, ceil(slot / 8)))
        if bar.singled_out:
            pen.rectangle(box, outline=INK, width=min(4, ceil(slot / 5)))
            pen.polygon([(middle - 9, BOTTOM + 11), (middle + 9, BOTTOM + 11), (middle, BOTTOM + 1)], INK)
        if index % labelled == 0:
            pen.text((middle, BOTTOM + 12), bar.label, INK, font, "mt")
    # Figures go on last, and lean left when bars are thin, so that a taller neighbour does not hide one.
    last = next((index for index, bar in enumerate(odds.bars) if bar.singled_out), len(odds.bars) - 1)
    first = last % figured
    if first == 0 and figured > 1 and last > 0:  # a figure that leans left of the first bar hits the axis
        first = figured
    for index in range(first, len(odds.bars), figured):
        chance = odds.bars[index].chance
        place = (LEFT + slot * (index + (0.5 if figured == 1 else 0.9)), height(float(chance)) - 8)
        anchor = "mb" if figured == 1 else "rb"
        pen.text(place, percent(chance), INK, small, anchor, stroke_width=3, stroke_fill=PAPER)
    hollow = "  (hollow: more than you have)" if any(not bar.in_reach for bar in odds.bars) else ""
    pen.text(((LEFT + RIGHT) / 2, HEIGHT - 22), odds.axis + hollow, INK, font, "mb")
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()
