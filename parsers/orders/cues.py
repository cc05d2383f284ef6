"""The English that shows what a clause is doing.

Patterns are matched against lower-case words with single spaces, where contractions are spelt out
and capitals stand for what `words.Mark` marks.
"""

import re


def _any(*choices: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(choices)})(?!\S)")


# A verb that is not meant as an ability. Matched from the word before it.
IDIOM = re.compile(
    r"^\S+ (?:check(?:ing)? (?:on|up)|cover(?:ing)? for)\b|^: (?:dead|alive|safe)"
    r"|^double (?:check|V)|^\S+ check(?:ing)? (?:in|back|with)\b|^\S+ (?:stop|stopping) by\b"
    r"|^(?:to|will) follow (?:\W|$)|^in order to|^\S+ follow up|^(?:my|a|the|quick) question"
    r"|^\S+ (?:watch|look) out for|^\S+ shoot ,|^\S+ question [:,]|^\S+ role pm"
    r"|^\S+ lock(?:ing|ed)? (?:it|that|this) in|^\S+ (?:swap|switch)\w* (?:it|that|my|to)\b"
    "|^(?:am|is|are|s|be|was|stay) (?:dead|alive|busy)"
)

# Denial, passing and cancelling.
NEGATION = _any("not|never|no|nobody|nothing|none|neither|nor|without|refuse|avoid|against")
NOBODY = _any("nobody|no one|none|nothing|anyone|anybody|anything")
IDLING = _any(
    "pass(?:ing)?|skip(?:ping)?|idle|idling|holster(?:ing|ed)?|abstain(?:ing)?|forgo(?:ing)?",
    r"(?:hold|holding) (?:my |our )?(?:fire|shot|action|bullet)|sit(?:ting)? (?:\w+ ){0,2}out",
    "stay(?:ing)? (?:home|in|put)|(?:do|doing) nothing|stand(?:ing)? down|night off",
    "(?:save|saving|keep|keeping) (?:my|the) (?:vest|shot|bullet|gun|charge|ability|power)",
)
CANCELLING = _any(
    r"cancel\w*|withdraw\w*|retract\w*|rescind\w*|revok\w+|scrap\w*|scratch|undo|remove|abort",
    r"call(?:ing)? off|take back|tak(?:e|ing) (?:my|the) \w+ off|^stop(?= \w+ing N)|taking back",
    "forget|disregard|ignore|void|clear|delete|drop (?:my|the)",
    "un(?:submit|target|block|jail|protect|watch|kill|shoot|swap|heal|track|check|do)",
)
EARLIER_ORDER = _any("previous|earlier|last|old|first|prior|other|before|original")
REJECTING = re.compile(
    "(?:^| )(?:not|never|instead of|rather than|from|off(?: of)?|forget(?: about)?|leave|"
    "except|spare|no longer|in place of|anyone but|replacing|was)(?: on| the)? $"
)

# Doubt, and words that are not meant as an order.
HEDGE = _any(
    "maybe|perhaps|possibly|probably|likely|might|may|could|should|leaning|lean|tempted",
    "tempting|thinking|think|guess|suppose|considering|consider|wondering|wonder|debating",
    "tentative(?:ly)?|kinda|kind of|sort of|one day|either(?! way)|hoping|planning|plan",
    "eventually|someday|sometime|at some point",
    "would(?! (?:really |very much )?(?:like|love|you|rather))|i wish i|ideally|soon|later|idk",
)
OWN_DOUBT = _any(r"(?:i|we) (?:\w+ )?(?:should|could|might|may|would)(?! (?:be wrong|have|regret))")
WAVERING = _any(
    "idk|dunno|unsure|undecided|torn|on the fence|back and forth",
    r"not (?:\w+ )?(?:sure|certain|sold)|(?:do|can) not (?:know|decide|choose|pick)$",
    r"(?:do|can) not (?:decide|know (?:who|which|yet))|have not (?:\w+ )?(?:decided|made up)",
    "your (?:call|choice|pick)|up to you|thoughts$|what (?:do|would) you",
    "you (?:pick|choose|decide)|which ?ever|who ?ever|either (?:one|of)",
    "one of (?:them|those|these|the two)|coin|still (?:thinking|deciding|debating|discussing)",
    "let me (?:think|double|check|ask|confirm|reread|sleep|talk|get back)|sleep on it|or not",
    "need (?:to think|more time)|waiting (?:on|for|to)|having second thoughts",
    r"not (?:today|tonight)|today is not|mull\w*|or maybe|or should",
)
DEMURRING = re.compile(
    r"(?:\w+ ){0,2}(?:no|not|nah|nope|never)"
    "(?! (?:rush|pressure|regrets?|offen[cs]e|sorry|reason|real|hard|worries|ask|judge|mercy|"
    r"doubt|question|idea|problem|biggie|need|N)\b)(?: \w+){0,2}"
)
NOT_MEANT = _any(
    "just (?:a|an) (?:thought|idea|suggestion)|(?:one|an|another) option|syntax",
    "like (?:this|so)$|(?:right|correct|the) format(?! is)|^is what|that was (?:my|not me)",
    "was not me|bad idea|hypothetical(?:ly)?|in theory|theoretically|(?:for|an|as) example",
    "example$|imagine|pretend|(?:lets|let s) say|suppose|draft|thinking (?:out loud|aloud)",
    r"musing|brainstorm\w*|sarcas\w+",
    r"not (?:\w+ )?(?:final|official|binding|locked|submitting|serious|for real)",
    r"just (?:asking|curious)|not (?:an|my|a real|our|the) (?:\w+ )?(?:order|action|submission)",
    "rules question|as if$|do not (?:count|lock|submit|process|put|enter|record|act|take)",
    "hold off|yeah right|i wish$|not yet$",
    "(?:order|action|name|anything|down|in|it|that|this) yet|pencil|just testing|& s$",
    r"wrong (?:chat|window|person|game|thread|pm)|other game|pros?|cons?|option \w|plan [ab]",
)
PUT_OFF = _any(
    r"(?:will|to) (?:\w+ )?"
    "(?:send(?! N)|submit|decide|confirm|reply|let you know|get back|come back|tell you)",
    "(?:back|action|order|more|decide|reply) (?:later|soon|tomorrow)|to (?:follow|come)$",
    "in a bit|give me (?:a|an|some|until|till)|you will hear|stay tuned|stand by|not ready|tbd",
    r"brb|no (?:\w+ )?yet|let you know|get back to you|rethinking",
)
BUT = _any("^(?:but|though|although|however|except|or)")
DISOWNING = _any(
    "(?:they|he|she|N|everyone|people) (?:said|says?|keeps? saying|wants?|thinks?)$|i bet",
    "i predict|calling it|my (?:guess|prediction|bet)|i (?:reckon|expect|assume|imagine)$",
    "said (?:nobody|no one)|^so (?:badly|bad|much|hard)|guaranteed|mark my words|in my dreams",
    "in the thread|not$",
)
OPINION = _any("is|s|would|seems|feels|sounds|looks|was|might|could|makes|means|gets|will|has|can")
DESCRIPTION = _any(
    "who|whom|that|but|except|than|besides|other|after|near|like|what|above|below|before|next",
    r"say|back|lynch|\w{3,}(?:ing|ed)",
)

# What looks like doubt or a question, and is only manners.
DECIDED = re.compile(r"\bi (?:think|guess|suppose|reckon) (?=(?:i|we) (?:will|am|are)\b)")
POLITE = re.compile(
    "^(?:(?:so|and|hey|hi|ok|please|mod) )*(?:(?:can|could|would|will) you(?: please)?|(?:can|"
    "could|may) (?:i|we) (?:please |get |have )+|(?:can|could|may) (?:i|we)(?=.* please$)|"
    "(?<=please )(?:can|could|may) (?:i|we))"
)
IF_ALLOWED = re.compile(
    r"^if (?:\w+ ){1,3}(?:too late|ok|okay|alright|possible|allowed|time) (?=\w)"
)
TAG_QUESTION = re.compile(
    "^(?:(?:would|will|could|can) you(?: please)?|if you .*|please|ok|okay|k)$"
)
OPENING_PHRASE = _any(
    "^(?:(?:and|but|so|ok) )*(?:after|with|as|for|in|on|against|despite|given|sadly)"
)

# Second thoughts.
RETRACTION = _any(
    "never mind",
    "(?:scratch|scrap|strike|forget|ignore|disregard|cancel|belay|undo) (?:that|it|this)",
    "(?:ignore|disregard) (?:the above|me|my|what|all)|take (?:it|that) back|kidding|joking|jk$",
    "sike|psych|^(?:i )?(?:have )?changed? my mind$",
    r"(?:not|never) (?:\w+ )?(?:doing|do) (?:that|it|this)|bad idea|lol no$",
    "^(?:(?:actually|wait|hmm+|oh|ah|ugh|ok|but|lol|um|er|eh|yeah) )*(?:no+|nope|nah)"
    "(?: (?:wait|actually|sorry|no|do not))*$",
    "^(?:actually |wait |no |but )*(?:do not|better not|lets not|let s not|maybe not|rather not)$",
    "chicken(?:ed|ing)? out|can not (?:do|go through with) it|talked myself out|thought better",
)
CORRECTION = _any(
    r"you know what|having (?:re)?read|^new(?: \w+)? :|^(?:\w+ )?actually|actually$",
    "^(?:oh |no |ok |but )?wait|hold on|hang on|instead|rather|edit|second thought|correction",
    "i meant?|oops|whoops|typo|make (?:it|that)|better yet|^hm+$|ebwop",
    r"(?:change|switch|move|swap|updat|chang|mov)(?:e|ed|ing)? (?:\w+ ){0,3}(?:to|of plans?)",
    r"final answer|overrid\w+|replac\w+|autocorrect|on reflection|come to think|then again|^\*",
)
PAUSING = _any(
    r"^(?:\w+ )?actually$|^(?:oh |no |ok |but )?wait$|hold on|hang on|second thought|^hm+$|^edit",
    "^correction|^oops|^whoops|on reflection|come to think|then again|^ebwop|change of plans?",
)
PREFERRING = _any(
    "better|worse|prefer|rather|safer|smarter|scummier|more sense|go (?:with|for)|too$|as well",
    "also|^or|is the one|(?:has|have|got) to be|it is$|do (?:him|her|N)|the real|new",
)
OUTDOING = _any("better|worse|prefer|rather|scummier|is the one|(?:has|have|got) to be")

# Conditions and fallbacks.
CONDITION = _any(
    "if|unless|provided|providing|assuming|(?:as|so) long as|depend(?:s|ing)|on condition",
    "in case|only (?:when|once|after)|^(?:when|once|should)|in the event|otherwise|except",
    "whenever|pending",
)
HARMLESS_CONDITION = _any(
    "if (?:at all )?possible|if (?:i|we) (?:still )?(?:can|may)$",
    "if you (?:would|will|could|can|please)(?: be so kind)?",
    "unless (?:that|it) (?:s|is) (?:not allowed|illegal|against)",
    "if (?:that|it|this) (?:s|is) (?:ok|okay|alright|fine|allowed|cool|all right|not too late)",
    "if (?:it|that) (?:s|is) not too late|if (?:there|i) (?:s|is|have) (?:still )?time",
    "if you do not mind|unless (?:you hear|i (?:say|change|send|tell))|just in case$|even if",
    "in case (?:i|he|she|they|it|N|the|scum|mafia)|if (?:i am|we are) wrong|if (?:so|anything)",
)
FINDING_OUT = _any("(?:see|know|me|out|check|learn|sorry|apologies|investigate|lmk) if")
AFTERTHOUGHT = _any(
    "^(?:but |and |that s |that is |this is )?(?:only|unless|provided|assuming|as long)"
)
BACKUP = _any(
    "back ?up|fall ?back|(?:second|2nd) (?:choice|pick|option)|failing that|alternate|alt",
    "^(?:or )?else|^otherwise|^if not$|^if not N$",
    "^if (?:that|it|this) (?:s|is) (?:not (?:possible|allowed|valid|legal)|invalid|illegal)",
)
IF_GONE = re.compile(
    "^(?:or |and |but )?(?:if|should|in case) (?:N|he|she|they)(?: (?:s|is|are|gets?|be))?"
    "(?: already| somehow| been| has been)? "
    "(?:dead|dies?|gone|lynched|eliminated|modkilled|unavailable|not (?:available|alive|valid))"
    r"\b"
)

# Which night is meant.
OTHER_TIME = _any(
    "^(?:my )?(?:old|previous(?:ly)?|original(?:ly)?|next|first (?:instinct|thought|idea))"
    r"(?: \w+)?$",
    "LATER|tomorrow|yesterday",
    "(?:next|last|previous|following|another|other|future|later) "
    "(?:night|nights|game|time|phase|cycle|week)",
    "night after|(?:second|third) night|post ?game",
)
THIS_TIME = _any("NOW|tonight|today|now|overnight|this (?:night|evening|time|phase)")
POINTING_BACK = _any("^(?:but )?(?:that|this|it) (?:s|is|one)|^(?:i mean|for|not until|starting)")
REPEAT = _any(
    r"same (?:\w+ ){0,2}(?:as|again)|same (?:target|person|player|action|order|one|thing|guy)",
    "^same|repeat|as before|as last (?:night|time)|ditto",
)
EVERY_NIGHT = _any("(?:every|each) night|standing order|from now on|until (?:further notice|i say)")
PAST = _any(
    "was|were|had|did|almost|nearly|used to|would have|should have|wanted|earlier|originally"
)

# Questions, reports, reasons and talk.
ASKING = re.compile(
    "^(?:(?:so|and|but|also|hey|ok|btw|just|or) )*(?:(?:what|why|how|when|where|which|"
    "who) (?:s|is|are|am|do|does|did|can|would|will|should|if|happens|about|many|long|time)|"
    r"(?:do|does|did|can|could|should|would|will|may|am|is|are|shall) (?:i|we|it|there))\b"
)
MAY_I = re.compile(
    r"^(?:\w+ )?(?:(?:can|could|may|should|shall) (?:i|we)|(?:how|what) about|is it)"
)
REPORTED = _any(
    r"said|says|saying|told|tells|telling|asked|asks|wants|suggest\w*|thinks|claims|likes|wrote",
    "pmed|messaged|posted|advice|recommends|insists|reckons|according|prefers|expects?|bet",
    r"predict\w*",
)
REASON = _any("^(?:because|since|to|for|even|so (?:that|he|she|they|it|nobody))(?! N$)")
CHATTER = _any(
    "gg|v & la|vla|replace|replacement|prod|extension|flavou?r|link|vote|votes|voting|unvote",
    r"lynch|hilarious|funny|rude|toxic|birthday|congrats|modkill|(?:post|the) count|spam\w*",
    r"thread|meta|iso|rules?|claim\w*",
)
ATTITUDE = _any(
    r"(?:re)?read\w*|think\w*|talk\w*|chat\w*|ask\w*|tell\w*|discuss\w*|wait\w*|hop(?:e|ing)",
    r"worr\w+|afraid|scared|glad|sorry|sad|happy|sure|convinced|suspicious|annoyed|mad|angry",
    r"tired|hate|love|trust\w*|suspect\w*|doubt\w*|feel\w*|miss|blame|agree\w*|forg[eo]t|refuse",
    "closely|good|great|nice|bad|thanks(?! ?$)|got|seeing|busy|away|surprised|expecting|meeting",
    r"playing|messag\w+|dead|die|dying|already|too|done|posts?",
)
SHOWING_TRUST = _any(r"trust\w*|town\w*|like|love|innocent|clear\w*|confirmed|friend")
INTRODUCING = _any("i am|we are|as")
OWNING = _any("have|got|need|only|but|know|one")

# A decision that is not worded as a verb and a name.
CONCLUDING = _any("^so|please|then$|final answer")
OWNING_UP = _any(
    "that (?:s|is) who (?:i|we) (?:am|are|will|will be) (?:V|VING|G)$|(?:i|we) will V there$",
    "(?:that|this|it|^) ?(?:s|is) (?:my|our) (?:night |NOW )?(?:V|G)(?: G)?(?: for)?(?: tonight)?$",
)
GO_AHEAD = _any("^(?:so |please |lets |let s )?(?:do it|send it|make it so|make it happen)$")
INTENDING = re.compile(
    "(?:(?:and|but|so|ok|tonight|NOW|then) )*(?:i|we) "
    r"(?:will|shall|(?:am|are) (?:\w+ing|VING|V|on)|hereby|V |would like to|want to|"
    "[a-z]+(?= N))(?!.* (?:i|we|you|he|she|they|that|if|scum|mafia|town|someone|about)"
    " .*N)(?!.*N (?:is|will|can) )"
)
ALLOTTING = re.compile(
    "(?:(?:[a-z]+|F|G|R) ){0,4}(?:V|VING|G|R)(?: [a-z]+){0,3} (?:for|on|over|to|at|with|:|VING)"
    " N(?: (?:and|&) N)?(?: (?:tonight|please|NOW|thanks))*"
)
STAYING_ON = _any("i (?:am|will be) on (?:him|her)(?: tonight)?$")
FIRST_PERSON = _any("i|we|my|our|me|us|please|so")
PLACE_IN_LIST = re.compile(
    r"\b(?:(?:number|option|no|choice) (?P<number>\d|one|two|three)|(?P<top>top|first)|"
    r"(?P<bottom>bottom|last one|latter))\b"
)

# Which part a name plays.
PERFORMING = re.compile("(?:^| )(?:by|via|performer|killer|carrier|player|sender|name) (?:: )?$")
OUT_OF_ORDER = _any(
    r"(?:to|onto|at) N .*N|N (?:\w+ )*(?:with|using|via|through|by|from|get|gets) .*N"
)
