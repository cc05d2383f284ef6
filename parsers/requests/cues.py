"""What one sentence asks for: a thing is named, and the words around it say who wants it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from parsers.requests.absences import names_a_time
from parsers.requests.values import Ask, Pitch, Remark, Wish

Finder = Callable[[str], tuple[str, ...]]
"""The other players whom some words name."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w/])(?:{pattern})(?![\w/])")


_PLEASE = r"please|pl[sz]+|plea+se|plox|kindly|por favor"
_COURTESY = rf"{_PLEASE}|thanks?|thank you|thx|ty|sorry|asap|now|again|too|all|guys|everyone"
_ONLY_COURTESY = re.compile(rf"(?i)(?:\W|\b(?:{_COURTESY})\b)*")
_CLAUSE_END = re.compile(r"(?i)[,;:(]|\.\.|\s[-–—]+\s|[–—]|\b(?:so|but|and|because|then)\b")
_ME = _words(r"i|i'?m|i'll|i'd|i've|ill|my|me")
_OTHERS = _words(
    r"s?he|they|you|u|we|his|her|their|your|who|whoever|\w+(?:one|body)|people|players?|"
    r"is|are|has|isn't|should|\w+'(?:s|re)|goes|went|said|says"
)
_NEGATION = _words(r"no|not|never|\w+n't|dont|wont|against|oppose\w*|without|stop|nor")
_HEDGE = _words(
    r"might|may(?! i| we)|maybe|unless|otherwise|or(?! so)|whether|consider\w*|"
    r"think\w* (?:of|about)|"
    r"tempted|almost|nearly|rather|feel free|before|"
    r"if(?! (?:at all )?possible| (?:you|u|we|i) (?:can|could|would|please|don't mind|get a))"
)
_PAST = _words(r"was|were|been|had|did|got|last|during|after|since|while|when")
_ASKS_ABOUT = re.compile(r"(?i)\W*(?:what|how(?! about)|why|who|which|when (?:is|was|did|does))\b")

_GAP = r"(?:(?!(?:last|your|my|his|her|that|this|of|in|from|about|to|why|if|whether) )\S+ ){0,5}$"
_SUPPLY = (
    r"post|giv|do|put|updat|grant|send|consider|provid|throw|drop|issu|mak|get|add|run|show|hit"
)
_PLAINLY_ASKS = re.compile(
    r"\b(?:(?:can|could|may|might|shall) (?:we|i) (?:\S+ ){0,3}"
    r"(?:get|ha(?:ve|z|s)|see|request|ask for|trouble you for)"
    r"|(?:can|could|would|will) (?:you|u|ya|the (?:mod|host)) (?:\S+ ){0,2}"
    rf"(?:{_SUPPLY})(?:e|t?ing)?"
    rf"|request(?:ing)?|any chance (?:of|for|at|(?:\S+ ){{1,3}}(?:get|have))) {_GAP}"
    rf"|\b(?:can|could|would|will) (?:you|u|ya|we|someone) (?:(?:{_PLEASE}|also|just|maybe) )*$"
)
_WANTS = re.compile(
    rf"(?:\b(?:needs?|want|(?:i'd|would) (?:\S+ )?(?:like|love|appreciate)(?: to \S+)?|could use|"
    rf"time (?:for|to)|(?:over)?due|how about|ask(?:ing)? for|support|second(?:ing)?|favou?r of|"
    rf"vote|(?:possible|able) to(?: \S+)?|could do with|hoping for|chance (?:of|for|we|you))"
    rf"|(?:^|\b(?:{_PLEASE}|mind|let's|should) )(?:{_SUPPLY}|hav)(?:e|t?ing)?) {_GAP}"
    rf"|\b(?:{_PLEASE}|mind|should) (?:an? )?$"
)
_ASKS_AFTER = re.compile(
    rf"(?i)(?:[\s,]+(?!is\b|was\b)[\w']+){{0,5}}?[\s,:-]+(?:{_PLEASE}|request(?:ed)?|needed|wanted|"
    r"would (?:be (?:\w+ )?(?:nice|great|good|helpful|appreciated|lovely|useful|welcome)|help)|"
    r"when(?:ever)? (?:you|possible)|if (?:you|possible))\b"
)
_DESCRIBES = re.compile(
    r"(?:(?:an?|the|new|fresh|updated?|official|current|quick|another|short|small|brief|deadline|"
    r"day|\d\S*|one|two|hours?|mass|also|and|so|ok|oh|sorry|unvote) )*"
)


@dataclass(frozen=True, slots=True)
class _Cue:
    """A word for something that a host grants, in its sentence."""

    remark: Remark
    start: int
    end: int
    others: Finder

    @property
    def word(self) -> str:
        return self.remark.text[self.start : self.end].casefold()

    @property
    def before(self) -> str:
        return self.remark.text[max(self.start - 200, 0) : self.start].replace("’", "'")

    @property
    def after(self) -> str:
        return self.remark.text[self.end : self.end + 200].replace("’", "'")

    @property
    def lead(self) -> str:
        """What stands before it in its own clause."""
        return _CLAUSE_END.split(self.before)[-1]

    @property
    def pitch(self) -> Pitch:
        return self.remark.pitch_at(self.start, self.end)

    @property
    def denied(self) -> bool:
        return bool(_NEGATION.search(" ".join(self.lead.split()[-5:])))

    @property
    def hedged(self) -> bool:
        """It hangs on a condition, or is only thought of."""
        tail = _CLAUSE_END.split(self.after)[0]
        return bool(_HEDGE.search(self.lead) or _HEDGE.search(tail) or self.conditional)

    @property
    def conditional(self) -> bool:
        return bool(re.match(r"(?i)\W*(?:if|unless)\b", self.before) and _HEDGE.search(self.before))

    @property
    def alone(self) -> bool:
        """Its sentence says nothing else."""
        return all(_ONLY_COURTESY.fullmatch(side) for side in (self.before, self.after))

    @property
    def own(self) -> bool:
        """It is said of the writer, who is the last one named before it, if anybody is."""
        *earlier, nearest = _ME.split(self.lead)
        if _OTHERS.search(nearest) or self.others(nearest):
            return False
        return bool(earlier or _ME.search(self.before) or not self.others(self.before))

    @property
    def asked_for(self) -> bool:
        if self.denied or _ASKS_ABOUT.match(self.lead):
            return False
        before, lead = _spaced(self.before), _spaced(self.lead)
        if _PLAINLY_ASKS.search(before):
            return True
        bare = _DESCRIBES.fullmatch(lead)
        if bare and (_ASKS_AFTER.match(self.after) or re.fullmatch(r"\s*\?+", self.after)):
            return self.pitch > Pitch.TALK or not self.before.strip()
        return self.pitch > Pitch.TALK and bool(_WANTS.search(before) or _WANTS.search(lead))

    @property
    def heads_clause(self) -> bool:
        return self.pitch > Pitch.TALK and bool(_DESCRIBES.fullmatch(_spaced(self.lead)))

    def ask(self, wish: Wish, *, sure: bool = True, when: str = "") -> Ask:
        seats = self.others(self.after) or self.others(self.before) if wish is Wish.PROD else ()
        return Ask(wish, self.remark.text, sure, when, seats)


def _spaced(text: str) -> str:
    return "".join(f"{word} " for word in re.findall(r"[\w'/+-]+", text.casefold()))


def _leaving(cue: _Cue, *, meant: bool) -> Ask | None:
    if not meant or _ASKS_ABOUT.match(cue.lead) or _PAST.search(cue.lead):
        return None
    if cue.denied or re.search(
        r"(?i)\b(?:cancel|withdraw|retract|rescind|ignor|take back)", cue.lead
    ):
        return cue.ask(Wish.STAY, sure=cue.pitch > Pitch.TALK)
    return None if cue.hedged else cue.ask(Wish.REPLACE, sure=cue.pitch > Pitch.TALK)


def _replace_me(cue: _Cue) -> Ask | None:
    told = _ONLY_COURTESY.fullmatch(cue.lead) or _PLAINLY_ASKS.search(_spaced(cue.before))
    swapped = re.match(r"(?i) (?:with|and|for) (?!some|a\b|an\b|any)", cue.after)
    return _leaving(cue, meant=bool(cue.pitch or told) and not (swapped and cue.others(cue.after)))


def _replace_out(cue: _Cue) -> Ask | None:
    opens = _ONLY_COURTESY.fullmatch(cue.before)
    stated = _ONLY_COURTESY.fullmatch(_CLAUSE_END.split(cue.after)[0])
    remarked_on = re.match(r"(?i) (?:is|was|isn't|would|does|doesn't|of (?!th|here))", cue.after)
    said = cue.pitch or (stated and (opens or _ME.search(cue.lead)))
    return _leaving(cue, meant=cue.own and bool(said) and not remarked_on)


def _replacement(cue: _Cue) -> Ask | None:
    if re.match(
        r"(?i)'s| (?:for|of|on) (?!me\b|my|this|personal|health|r)|s? (?:is|was)", cue.after
    ):
        return None
    sought = r"(?i)\b(?:request|need|want|like|ask|find|get|seek|look|have)\w*\b(?: \S+){0,3} $"
    taken_back = re.match(r"(?i) request", cue.after) and _ME.search(cue.lead)
    wanted = re.search(sought, cue.lead) or taken_back or (cue.heads_clause and cue.asked_for)
    mine = cue.own or _ME.search(cue.after[:8])
    plain = re.search(r"(?i)^\W*request|\bi(?:'m| am)? (?:need|request)", cue.lead)
    meant = mine and not cue.others(cue.after) and (wanted if cue.pitch else plain)
    return _leaving(cue, meant=bool(meant))


def _quitting(cue: _Cue) -> Ask | None:
    ask = _leaving(cue, meant=cue.pitch > Pitch.TALK and cue.own)
    return ask and cue.ask(ask.wish, sure=cue.pitch is Pitch.ADDRESSED)


def _staying(cue: _Cue) -> Ask | None:
    return cue.ask(Wish.STAY, sure=False) if cue.pitch and not cue.denied else None


def _when(cue: _Cue) -> str:
    """The nearest words that name a time."""
    following = cue.remark.following
    goes_on = re.search(r"(?i)^\W*(?:un)?til|^\W*(?:from|for|thr)|\b(?:back|return)", following)
    places = (cue.after, cue.before, following if goes_on else "")
    return next(filter(names_a_time, places), "")


_ENDED_BEFORE = re.compile(
    r"(?i)\b(?:(?:back|return\w*|home) (?:\w+ )?(?:from|off)|off(?: of)?|no longer|no more|not|"
    r"end(?:ing|ed)?(?: of)?|cancel\w*|done with|out of|remov\w+|lift\w*|finished|un)"
    r"(?: (?:on|my|the|being))*[ -]$"
)
_ENDED_AFTER = re.compile(
    r"(?i)[\s:]*(?:(?:is|has|now|officially|status|been) )*(?:over(?! (?:the|this|next|\w+day))|"
    r"ended|done|finished|cancell?ed|off(?! and)|lifted|ends (?:now|early))\b"
)
_LATER = _words(r"will|\w+'ll|be|until|till?|tomorrow")


def _vla(cue: _Cue) -> Ask | None:
    when, listed = _when(cue), re.match(r"\s*:", cue.after) and cue.others(cue.after)
    ended = _ENDED_BEFORE.search(cue.lead) or _ENDED_AFTER.match(cue.after)
    mine = cue.own or re.search(r"(?i)\b(?:me|my) (?:\w+ ){0,3}$", cue.lead)
    if listed or not mine or _ASKS_ABOUT.match(cue.lead) or cue.conditional:
        return None
    if ended and not (when and _LATER.search(cue.remark.text)):
        return cue.ask(Wish.BACK, sure=cue.pitch > Pitch.TALK)
    if _PAST.search(cue.lead) or (cue.denied and not ended):
        return None
    if not when and (cue.remark.text.endswith("?") or re.match(r"(?i) (?:is|are|does)", cue.after)):
        return None
    if cue.pitch:
        return cue.ask(Wish.AWAY, when=when)
    declared = re.search(r"(?i)(?:\bi'?m|\bam|\bbe|going|declar\w+)(?: \w+)? $", cue.lead)
    if (declared and not _HEDGE.search(cue.lead)) or (not cue.lead.strip() and (when or cue.alone)):
        return cue.ask(Wish.AWAY, sure=bool(when), when=when)
    return None


_WILL_BE = re.compile(
    r"(?:(?:i|i'?m|i'll|ill|am|will|be|going|gonna|to|have|having|on|mostly|probably|likely|also|"
    r"just|still|largely|completely|very|really|pretty|a|bit|sorry|note|that|fyi|heading|only) )*"
)


def _absent(cue: _Cue) -> Ask | None:
    lead, when = _spaced(cue.lead), _when(cue)
    elsewhere = re.match(
        r"(?i) (?:from|with|of|on|to) (?!(?:\w+ )?(?:comp|key|pc|home))", cue.after
    )
    if not _WILL_BE.fullmatch(lead) or not cue.own or cue.conditional:
        return None
    if elsewhere and not (cue.pitch and when):
        return None
    if cue.pitch and (when or cue.alone or (cue.pitch is Pitch.ADDRESSED and _ME.search(lead))):
        return cue.ask(Wish.AWAY, when=when)
    lengthy = re.search(r"(?i)\b(?:days|week|weekend|(?:until|till?|through) \w+day)\b", cue.after)
    likely = when and lengthy and _ME.search(lead) and cue.word != "busy"
    return cue.ask(Wish.AWAY, sure=False, when=when) if likely else None


def _back(cue: _Cue) -> Ask | None:
    if not (cue.pitch and cue.own) or cue.denied:
        return None
    if re.match(r"(?i) (?:on|by|in|next|the|\w+day|tomorrow)\b", cue.after) and _when(cue):
        return cue.ask(Wish.AWAY, when=_when(cue)) if cue.pitch is Pitch.ADDRESSED else None
    ends = _ONLY_COURTESY.fullmatch(_CLAUSE_END.split(cue.after)[0])
    stated = re.search(r"(?i)\b(?:i'?m|am|i have|i've)(?: \w+ly| now)? $", cue.lead)
    travelled = re.match(r"(?i) (?:from|early|home)\b", cue.after)
    if (stated and ends) or ((stated or not cue.lead.strip()) and travelled):
        return cue.ask(Wish.BACK)
    return cue.ask(Wish.BACK, sure=cue.pitch is Pitch.ADDRESSED) if cue.alone else None


def _prod(cue: _Cue) -> Ask | None:
    answered = (
        r"(?i)[ -]*(?:receiv|reciev|dodg|ack|noted|picked|answer|accept|rule|time|polic|limit)"
    )
    if re.match(answered, cue.after) or re.match(r"(?i) me\b", cue.after):
        return None
    if cue.word.endswith("ed"):
        wanted = re.search(r"(?i)\b(?:can|could|should|needs?|get)\b", cue.lead)
        return cue.ask(Wish.PROD) if cue.pitch and wanted and not cue.denied else None
    named = cue.others(cue.after) or cue.pitch is Pitch.ADDRESSED or cue.word == "prod"
    ordered = cue.heads_clause and named and not cue.word.endswith("ing") and cue.after.strip(" .!")
    meant = cue.pitch is Pitch.ADDRESSED or (cue.pitch or cue.word.startswith("prod"))
    return cue.ask(Wish.PROD) if meant and (cue.asked_for or ordered) else None


def _extension(cue: _Cue) -> Ask | None:
    if re.search(r"(?i)v/?la\b", cue.remark.text) and cue.word.startswith("extend"):
        return None
    stated = re.match(r"(?i) (?:is|was|has|would(?! be| help)|granted|denied)", cue.after)
    passive = cue.word.endswith("ed") and re.search(r"(?i)\b(?:can|could|get)\b", cue.lead)
    bare = cue.heads_clause and not stated and not cue.word.endswith("ed")
    wanted = cue.asked_for or bare or (passive and cue.pitch and not cue.denied)
    return cue.ask(Wish.EXTENSION) if wanted else None


def _more_time(cue: _Cue) -> Ask | None:
    ours = re.search(r"(?i)\b(?:we|us)\b", cue.lead) or cue.pitch is Pitch.ADDRESSED
    return cue.ask(Wish.EXTENSION) if cue.pitch and ours and cue.asked_for else None


def _tally(cue: _Cue) -> Ask | None:
    if re.match(r"(?i) (?:analysis|is|was|has|says|shows|seems|looks|error|fix)", cue.after):
        return None
    following = cue.remark.following
    heading = cue.after.strip() == ":" or re.search(r"[\d:]", following) or cue.others(following)
    bare = cue.heads_clause and _ONLY_COURTESY.fullmatch(cue.after)
    wanted = cue.asked_for or (bare and (cue.pitch is Pitch.ADDRESSED or not heading))
    return cue.ask(Wish.TALLY) if wanted else None


def _standings(cue: _Cue) -> Ask | None:
    return cue.ask(Wish.TALLY) if cue.pitch else None


_APOSTROPHE = "['’]?"
_READERS: tuple[tuple[re.Pattern[str], Callable[[_Cue], Ask | None]], ...] = (
    (
        _words(
            r"(?:re?pl[ae]{0,2}c(?:e|ing)|repalce) (?:me|my (?:slot|seat|spot))|"
            r"(?:sub|subbing|swap|switch|rep) me(?: out)?|take (?:over )?my (?:slot|seat|spot)|"
            r"(?:take|pull|remove|drop) me (?:out of|from) th(?:e|is) game"
        ),
        _replace_me,
    ),
    (
        _words(
            r"(?:replac(?:e|ing)|sub(?:bing)?|rep(?:ping)?|drop(?:ping)?|bow(?:ing)?)[ -]?out|"
            r"(?:be|get|being) (?:replaced|subbed)|(?<=to )replace(?=\W*$)"
        ),
        _replace_out,
    ),
    (_words(r"replace?ment|sub(?:stitute|stitution)?(?![ -](?:out|in|me))"), _replacement),
    (
        _words(
            r"(?<=i )quit|(?:leav(?:e|ing)|quit(?:ting)?|withdraw(?:ing)? from) th(?:e|is) game|"
            rf"can(?:no|{_APOSTROPHE})t (?:continue|keep playing|play any ?more)"
        ),
        _quitting,
    ),
    (_words(rf"i(?:{_APOSTROPHE}m| am|{_APOSTROPHE}ll| will| can) stay(?:ing)?"), _staying),
    (_words(r"v ?[/\\.-]? ?l[/.]?a|lv/a|loa|leave of absence"), _vla),
    (
        _words(
            r"away|afk|absent|gone|offline|unavailable|inactive|busy|travell?ing|"
            r"out of (?:town|the country|action)|out(?= (?:until|till?|for|through) )|"
            r"on (?:vacation|holiday|a trip)|"
            r"(?:limited|no|little|low|spotty|without) (?:internet |computer )?(?:access|internet)|"
            rf"(?:won{_APOSTROPHE}t|will not|not going to) (?:be (?:able to (?:post|play|get on)|"
            rf"around|here|online|available|posting)|have (?:\w+ )?access)|can{_APOSTROPHE}t post"
        ),
        _absent,
    ),
    (_words(r"back|returned"), _back),
    (_words(r"prod(?:s|ded|ding)?|poked?|nudged?"), _prod),
    (
        _words(
            r"exten[st]ions?|extend(?:ed)?(?= (?:\w+ )?(?:deadline|day|phase|dl|it|by)\b|\W*$|"
            rf"\W+(?:{_PLEASE}))|(?<=be )extended|extending(?= the (?:deadline|day))|"
            r"(?:push|move|delay|postpone)(?: back)? (?:the )?deadline|"
            r"deadline (?:be )?(?:pushed|moved|postponed)"
        ),
        _extension,
    ),
    (
        _words(r"(?:more|extra|another|additional) (?:\S+ ){0,3}?(?:time|days?|hours)"),
        _more_time,
    ),
    (
        _words(r"vote?[ -]?counts?|v\.?cs?|votals?|(?:vote )?tally|(?:(?<=\ba )|(?<=ed ))count"),
        _tally,
    ),
    (
        _words(
            rf"what(?:{_APOSTROPHE}s| is| are) the (?:current )?"
            r"(?:vote ?count|vc|count|tally|votes)"
            r"(?=(?: \w+){0,2}\W*$)|where (?:do|are) the votes(?: stand| at)?"
        ),
        _standings,
    ),
)


def asks_in(remark: Remark, others: Finder) -> Iterator[Ask]:
    for pattern, read in _READERS:
        for found in pattern.finditer(remark.text):
            if ask := read(_Cue(remark, found.start(), found.end(), others)):
                yield ask
                break
