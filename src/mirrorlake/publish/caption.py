"""The param from which workflow/report/caption.rst renders a result's caption. A job only unpickles it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class ReportCaption:
    target: str

    def render_text(self, config: Mapping[str, object]) -> str:
        from mirrorlake.publish.captions import render_caption

        return render_caption(config, self.target)
