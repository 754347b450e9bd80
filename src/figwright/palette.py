"""The named colours. Figures are drawn in the light ones, and pages swap them by CSS variable."""

SERIES = ("blue", "orange", "green", "purple", "red", "ochre")

LIGHT = {
    "paper": "#fffffa",
    "ink": "#1b1d26",
    "muted": "#565e70",
    "grid": "#e4e4df",
    "blue": "#0b62ad",
    "orange": "#b8480a",
    "green": "#0a7548",
    "purple": "#7a43b6",
    "red": "#bd2650",
    "ochre": "#7d6608",
}

DARK = {
    "paper": "#17181c",
    "ink": "#e7e5df",
    "muted": "#a9adb8",
    "grid": "#303239",
    "blue": "#6cb4f5",
    "orange": "#f5a05c",
    "green": "#55d0a0",
    "purple": "#c3a0f2",
    "red": "#f78fab",
    "ochre": "#d6c05a",
}
