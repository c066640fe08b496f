"""Replaces authors whom the input does not name, in training targets and in generated text alike."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile

_CAPITAL = "A-ZÀ-ÖØ-ÞĀ-ſ"
# Words that start a sentence, and so have a capital, but are no part of the name that follows.
_OPENERS = (
    "Now Here And But Yet So Then Thus Hence Next First Second Third Last Later When While Whilst Where Although "
    "Though Because Since As If Once After Before However Therefore Furthermore Moreover Further Instead Indeed "
    "Overall Together Also Again Nevertheless Nonetheless Meanwhile Finally Lastly Firstly Secondly Recently "
    "Previously Initially Subsequently Consequently Additionally Similarly Likewise Conversely Specifically "
    "Importantly Notably Crucially Surprisingly Unexpectedly Interestingly Intriguingly Strikingly Remarkably "
    "Ultimately Collectively Accordingly Critically Fortunately Using In The This That These Those They It We What "
    "Which Who Both Some Many Most Others One Each Such For With From By To Like Unlike Until Today"
)
_PARTICLE = r"(?:van|von|der|den|de|del|della|di|da|dos|du|la|le|ten|ter|te|op|el|al|bin) "
_NOT_A_NAME = rf"(?:{_OPENERS.replace(' ', '|')}|[A-Z]+[A-Z0-9]s?|[A-Z]s)\b"  # nor is an acronym
_WORD = rf"(?:d['’]|al-|el-)?(?!{_NOT_A_NAME})[{_CAPITAL}](?:['’](?!s\b)|[\w-]){{1,30}}"
_SURNAME = rf"(?:{_PARTICLE}){{0,2}}{_WORD}(?: (?:{_PARTICLE}){{0,2}}{_WORD}){{0,2}}"
_SURNAMES = rf"(?<![\w'’-]){_SURNAME}(?:, {_SURNAME}){{0,5}}"
_ADVERBS = r"(?:(?:now|also|then|next|first|further|therefore|thus|\w+ly) ){0,2}"
_RESEARCH = (
    r"(?:found|finds?|show(?:s|ed|n)?|report(?:s|ed)?|reveal(?:s|ed)?|propose[sd]?|suggest(?:s|ed)?|"
    r"discover(?:s|ed)?|demonstrate[sd]?|investigate[sd]?|examine[sd]?|explore[sd]?|stud(?:y|ies|ied)|"
    r"analy[sz]e[sd]?|test(?:s|ed)|wonder(?:s|ed)|wanted|asked|sets? out|looked|identif(?:y|ies|ied)|"
    r"develop(?:s|ed)|describes?|presents?|use[sd]?|measured|compared|observed|argues?|addresse[sd]|performed)\b"
)
_OTHERS = r",? (?:et\.?\sal\b\.?|and (?:his |her |their )?(?:colleagues|co-?workers))"

# Before "et al." any word with a capital is a name, whatever it looks like.
_GROUP = re.compile(rf"(?P<names>{_SURNAMES}(?:,? and {_SURNAME})?|\b\w*[{_CAPITAL}][\w-]*){_OTHERS}")
_PAIR = re.compile(
    rf"(?P<names>{_SURNAMES},? and {_SURNAME}) (?:(?:have )?now |{_ADVERBS}(?:have )?{_ADVERBS}{_RESEARCH})"
)
# A lone word with a capital is more often a gene or a place, so it takes stronger cues.
_LONE = [
    re.compile(rf"{before}(?P<names>{_SURNAME}) {_ADVERBS}{after}")
    for before, after in [
        (r"\b(?:Now|Here),? ", rf"(?:ha(?:s|ve) {_ADVERBS})?{_RESEARCH}"),
        (r"\b(?:work|study|findings|experiments|results) (?:of|by) ", rf"(?:has )?{_RESEARCH}"),
        (r"(?<![\w'’-])", rf"(?:has now {_RESEARCH}|now (?:shows|reports)|wonder(?:s|ed)|sets? out)"),
        (r"(?<![\w'’-])", r"(?:found|finds|proposes|reports|argues) that"),
    ]
]
_COMMON_NOUN = re.compile(r"(?:ists|ers|ments?|tions?|ies|s[ie]s|ing|ence|scopy|\d|^Research|^Work|^Tests|^People)$")
_SENTENCE_START = re.compile(r"(?:^|[.!?][)\"'’”]*\s+|\n)$")
_NEXT_SENTENCE = re.compile(r"\s+[A-Z]|\s*$")


def invented_authors(summary: str, source: str) -> dict[str, str]:
    """Each name that the summary gives a researcher and the source lacks, with the pattern of its mentions."""
    known = set(re.findall(r"\w+", source)) | {"and"}

    def unknown(matches: Iterable[re.Match[str]]) -> Iterator[str]:
        for match in matches:
            # In "In Drosophila, Lee et al.", the list of names starts after the word that the source has.
            names = list(dropwhile(lambda name: known >= set(re.findall(r"\w+", name)), match["names"].split(", ")))
            if names:
                yield ", ".join(names)

    lone = [name for cue in _LONE for name in unknown(cue.finditer(summary)) if not _COMMON_NOUN.search(name)]
    bare = dict.fromkeys([*unknown(_PAIR.finditer(summary)), *lone], rf"(?![\w-])(?:{_OTHERS})?")
    # "Sun et al." must not take the Sun with it, so a group's bare name stays.
    return dict.fromkeys(unknown(_GROUP.finditer(summary)), _OTHERS) | bare


def remove_invented_authors(summary: str, source: str) -> tuple[str, int]:
    """Write "the researchers" for each such name. Also returns how many mentions that was."""
    names = invented_authors(summary, source)
    if not names:
        return summary, 0
    who = "|".join(re.escape(name) + names[name] for name in sorted(names, key=len, reverse=True))
    mention = re.compile(rf"(?:\b[Tt]he |\b(?:Dr|Prof)\.? )?(?<![\w-])(?P<who>{who})(?P<owns> ?['’]s?(?!\w))?")

    def anonymous(match: re.Match[str]) -> str:
        plural = match["who"] not in names or " and " in match["who"]
        text = "The" if _SENTENCE_START.search(summary[: match.start()]) else "the"
        text += " researchers" if plural else " researcher"
        if match["owns"]:
            return text + ("’" if plural else "’s")
        ends_sentence = match["who"].endswith(".") and _NEXT_SENTENCE.match(summary, match.end())
        return text + "." if ends_sentence else text

    return mention.subn(anonymous, summary)
