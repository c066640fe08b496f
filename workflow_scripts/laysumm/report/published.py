"""The figures that the two papers print, to set beside a run on the same data."""

from dataclasses import dataclass

from laysumm.config import ALL_DATASETS, Config


@dataclass(frozen=True)
class Published:
    name: str
    note: str
    figures: dict[str, float]  # as printed: ROUGE and the other shares in per cent


_TEN = ["ROUGE1", "ROUGE2", "ROUGEL", "BERTScore", "FKGL", "DCRS", "CLI", "LENS", "AlignScore", "SummaC"]
_AHUIR = {
    "validation": {
        "M1": [48.88, 14.52, 43.60, 85.90, 13.67, 10.85, 14.47, 49.00, 77.00, 59.97],
        "M1, ranked": [48.97, 14.54, 43.68, 85.91, 13.66, 10.82, 14.43, 49.11, 76.64, 59.68],
        "M1 and M2, ranked": [47.60, 13.30, 42.70, 85.42, 13.58, 10.85, 14.22, 44.20, 77.36, 63.38],
    },
    "test": {
        "S1": [47.99, 13.61, 42.90, 85.94, 13.64, 10.89, 14.71, 47.90, 78.37, 60.91],
        "S2": [48.15, 13.66, 43.09, 85.95, 13.61, 10.86, 14.66, 48.02, 78.21, 60.66],
        "S3": [48.01, 13.60, 43.06, 85.91, 13.65, 10.90, 14.70, 33.42, 78.72, 61.37],
    },
}
# Their two graph rows are left out, because those were not scored on generated text.
_VELOSO = {"BART": [45.84, 11.85, 42.55], "BART+YAKE": [47.53, 12.97, 44.04]}


def published(settings: Config, dataset: str, split: str) -> list[Published]:
    if dataset == ALL_DATASETS and sorted(_journal(settings, name) for name in settings.own_datasets) == [
        "elife",
        "plos",
    ]:
        note = f"Ahuir et al. (2024): the whole {split} split of BioLaySumm 2024, eLife and PLOS together."
        rows = _AHUIR.get(split, {}).items()
        return [Published(f"Ahuir et al., {name}", note, dict(zip(_TEN, row, strict=True))) for name, row in rows]
    if dataset in settings.own_datasets and _journal(settings, dataset) == "elife" and split in _AHUIR:
        note = "Veloso and Amorim (2026): the 241 eLife test articles of Goldsack et al., so other articles than these."
        return [
            Published(f"Veloso and Amorim, {n}", note, dict(zip(_TEN, row, strict=False))) for n, row in _VELOSO.items()
        ]
    return []


def _journal(settings: Config, dataset: str) -> str:
    source = settings.datasets[dataset].source
    is_official = isinstance(source, str) and source.startswith("BioLaySumm/")
    return (str(source).rpartition("-")[2] if is_official else dataset).lower()
