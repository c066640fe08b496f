"""How a checked sentence is marked for a reader."""

from laysumm.artifacts import Row

ADVICE = "Written by a model, and may be wrong. A person should check this text before it is published."


def marked(check: Row) -> Row:
    """`flag` says why the article does not support the sentence, and is empty if it does."""
    unknown = ", ".join(dict.fromkeys([*check["unknown_numbers"], *check["unknown_names"]]))
    if check["verdict"] == "contradicted":
        status, flag = "contradicted", "the article seems to contradict it"
    elif unknown:
        status, flag = "unsupported", f"the article does not mention {unknown}"
    elif check["verdict"] == "not stated":
        status, flag = "unsupported", "the article does not say this"
    else:
        status, flag = "supported", ""
    kept = {"role": check["role"], "risk": round(check["risk"], 2), "evidence": check["evidence"]}
    return {"text": check["sentence"], "status": status, "flag": flag} | kept
