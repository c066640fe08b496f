"""A made-up Metathesaurus in the RRF layout. None of it is UMLS data."""

NAMES = {
    "C1": ("T047", "Tuberculosis", "consumption disease"),
    "C2": ("T195", "Ciprofloxacin"),
    "C3": ("T028", "repressor gene"),
    "C4": ("T025", "Microglia"),
    "C5": ("T026", "Synapses"),
    "C6": (None, "hibernation"),
    "C7": ("T083", "forest"),
    "C8": ("T025", "stem cells"),
}


def write_rrf(folder):
    folder.mkdir()
    names = [
        f"{cui}|ENG|{'S' if number else 'P'}|L1|PF|S1|Y|A1||||MADE|PT|1|{name}|0|N||"
        for cui, (_, *own) in NAMES.items()
        for number, name in enumerate(own)
    ]
    tables = {
        "MRCONSO": [
            "C4|FRE|P|L1|PF|S1|Y|A1||||MADEFRE|PT|1|Microglie|0|N||",
            *names,
            names[0].replace("Tuberculosis|0|N", "squirrels|0|O"),
        ],
        "MRSTY": [f"{cui}|{kind}|A1|Type|AT1||" for cui, (kind, *_) in NAMES.items() if kind],
        "MRREL": [
            f"{first}|A1|CUI|{relation}|{second}|A2|CUI||R1||MADE|MADE|||N||"
            for first, relation, second in [
                ("C4", "RO", "C5"),
                ("C4", "XR", "C3"),
                ("C4", "RO", "C2"),
                ("C4", "SY", "C4"),
            ]
        ],
        "MRDEF": ["C4|A1|AT1||MADEFRE|Des cellules.|N||", 'C4|A1|AT1||MADE|LICENSED "cells" of the brain.|N||'],
    }
    for table, rows in tables.items():
        (folder / f"{table}.RRF").write_text("\n".join(rows) + "\n")
    return folder
