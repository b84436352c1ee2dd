"""The curves on which the headers' dispatchers change method. See support/seams.py."""

import numpy as np


def cylinder(draw, single):
    low, reach = (16, 12) if single else (32, 26)
    v, high, any_x = draw(0, low), draw(low, 3000, log=True), draw(0.01, 100, log=True)
    top, width = draw(2048, 6000, log=True), draw(-12, 12)
    return [
        (v, 1),
        (v, v),
        (low, draw(0, 3 * low)),
        (np.round(v) + 0.5, any_x),
        (-np.round(2 * v) / 2, any_x),
        (draw(low, 4 * low), 19 if single else 39),
        (16 if single else 128, draw(0, 200)),  # The integer orders' shortcut, here and next.
        (np.round(4 * v), 0.25 + np.round(4 * v) / 128),
        (high, high),
        (high, 0.8 * high),
        (high, 2 * high),
        *((w, w + np.cbrt(w) * draw(0.9, 1.2) * (5.5 if single else 9.2)) for w in (high, top)),
        *((w, w - np.cbrt(w / 2) * (1.5 * reach) ** (2 / 3)) for w in (high, top)),
        (2048, 2048 + width * np.cbrt(2048)),
        (-top, top + width * np.cbrt(top)),
        (draw(0, 3 * low), 2.0**19 if single else 2.0**45),
        (draw(0, 3), draw(0.8, 6)),  # The first zeros, beside which float32 turns to float64.
    ]


def ratio(draw, is_float32):
    least, reach = (32, 12) if is_float32 else (44, 26)
    low, high = draw(0, least), draw(100, 2000, log=True)
    gap = (3 * reach) ** (2 / 3) / 2 * np.cbrt(high)
    return [
        (draw(-0.99, 40), 2),
        (low, np.hypot(low, least)),
        (np.hypot(low, least), low),
        (high, high + gap),
        (high, high - gap),
        (high, high / 0.6),
    ]
