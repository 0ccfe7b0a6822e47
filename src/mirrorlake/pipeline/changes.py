"""Compare one job with its provenance record. Snakemake propagates the reruns."""

from collections.abc import Iterator, Sequence

from mirrorlake.io.checksums import compute_checksum
from mirrorlake.pipeline.records import Json, Record, get_library_version, get_source_path, read_record
from mirrorlake.signals.fields import find_module_file

_source_checksums: dict[str, str | None] = {}


def list_changes(record: Record, settings: Json, inputs: Sequence[str]) -> Iterator[str]:
    """Yield one phrase for each setting, file or library that differs from the record."""
    if settings != record.settings:
        yield from _compare_settings("settings", record.settings, settings)
    if len(inputs) != len(record.inputs):
        yield "the list of input files changed"
    else:
        for path, (_, checksum) in zip(inputs, record.inputs, strict=True):
            # A result that was deleted is as good as its record says: it is rebuilt only when it is needed.
            if (compute_checksum(path) or getattr(read_record(path), "checksum", None)) != checksum:
                yield f"{path} changed"
    for name, source_checksum in record.sources.items():
        if name not in _source_checksums:
            _source_checksums[name] = compute_checksum(get_source_path(name))
        if _source_checksums[name] != source_checksum:
            yield f"{name} changed"
    for path, file_checksum in record.field_files.items():
        if compute_checksum(path) != file_checksum:
            yield f"{path} changed"
    for name, module_checksum in record.field_modules.items():
        if (module_file := find_module_file(name)) and compute_checksum(module_file) != module_checksum:
            yield f"the module {name} changed"
    for name, version in record.libraries.items():
        if get_library_version(name) != version:
            yield f"{name} changed from {version} to {get_library_version(name)}"


def _compare_settings(name: str, old: Json, new: Json) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _compare_settings(key, old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) != len(new):
        yield f"the length of {name} changed from {len(old)} to {len(new)}"
    elif isinstance(old, list) and isinstance(new, list):
        for old_item, new_item in zip(old, new, strict=True):
            yield from _compare_settings(name, old_item, new_item)
    else:
        yield f"{name} changed from {old!r:.40} to {new!r:.40}".replace(" None", " its default")
