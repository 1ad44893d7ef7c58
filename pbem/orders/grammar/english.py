"""The English that every rule set shares. Phrasings are in the notation of docs/order-forms.md."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TERMS = {
    "to": "to|into|in to|->|towards|toward|onto|unto|upon",
    "in": "in|at|@",
    "from": "from|out of",
    "via": "via|through|thru|thro|by way of|by|across|[by] [the] route [of|via]",
    "as": "as|[and] (to be|which is|which will be) (called|named|known as)|called|named|known as"
    "|[and] (call|name|christen) (it|them|her) [the]|(calling|naming) (it|them)|(with|under"
    "|by) [the] name [of]|name"
    "|designated|titled|christened",
    "and": "and|&|+|plus",
    "me": "me|us",
    "is_to_be": "(is|are) to be|(will|shall|should|must|to|can|had better|(will have|has|have|needs"
    "|ought) to)"
    " [now|then|also] be"
    "|(is|are) [hereby|now|being]|gets|be",
    "we": "i|we|{:self}",
    "cancel": "cancel|scrap|scratch|delete|ignore|disregard|forget|rescind|countermand|undo|belay",
    "this_turn": "[for] this (turn|season|move|time [round|around]|round|spring|summer|autumn|winter)",
    "please": "please|pls|plz|pse|kindly",
}

LEAD_IN = """
    <please> [to]|also|and|then|finally|lastly|first|firstly|secondly|thirdly
    |(next|second|third|fourth|last) (,|:)|meanwhile|ok|okay|so|now|right|well|actually|oh|just|plus|instead
    |correction|amendment|update|ps|pps|p . s .|btw|as usual|as (agreed|promised|discussed)|one more thing
    |on second (thought|thoughts)|change of plan|<this_turn>|(hi|hello|hey|dear) [all|there|umpire|sir]|anyway
    |alright|all right|yes|yeah|well then|sorry|fyi|nb|additionally|in addition|furthermore|moreover|likewise
    |similarly|after that|to (start|begin) with|(first|last) of all|(just|only) [the] one (order|thing|move)
    |(i'm|im|i am) afraid|reluctantly|my (order|move) is|[my|our] orders are that
    |mine (is|are)|for (my|our) (turn|go|move)|accordingly|therefore
    |<this_turn> though|thus|hence|consequently|naturally|obviously|oh and|needless to say|in that case
    |[my|our|the] (actual|real|only|one|sole|own|spring|summer|autumn|winter) (order|move) [<this_turn>]
     (is|:) [just|simply]|between (ourselves|you and me)|in reality|afterwards
    |(i|we) (mean|meant) [to say]|while i (think of it|remember)|with regret|(sadly|alas|unfortunately) <we>
    |[here are|these are|herewith] [my|our|the|{:self}] [new|final
    |revised|spring|summer|autumn|winter] (orders|order) [(for|of
    |from) {:self}] [<this_turn>] [are|is] [as follows] (:|-|,)
    |(movement|movements|moves|recruitment|recruiting|builds|diplomacy
    |money|finance|treasury|fleet|fleets|navy|naval|army|armies|military|result|results) [orders] (:|-)
    |{:self} (:|-)|[same] as before (except|but) [that]
    |(<we>|the (senate|consul|king|emperor|sultan)) [hereby]
"""
INTENT = """
    <we> (will|shall) [have to|be]|<we> (am|are|is) [going to|gonna]|<we> (have|has) decided to|<we> wanna
    |[<we>] (want|wants|wish|wishes|intend|intends|choose|chooses|agree|agrees|elect|elects) to
    |(<we> would|i'd|we'd|id|would) [also|now|just] (like|prefer) [to]|<we> (want|wants) [that]
    |(<we>|the (senate|consul|king|emperor|sultan)) [hereby] (order
    |orders|command|commands|instruct|instructs|direct|directs|decree|decrees|request) [that]
    |(i'll|we'll) [have to|be]|(i'm|im|we're) [going to|gonna]|let 's|lets|let us|gonna|going to
    |[it 's|it is] time to|be (so (kind|good) as|(kind|good) enough) to|(let it be|be it) known [to all] that
    |i think (i'll|we'll|<we> will)|go ahead and|have|let|get|order|instruct|direct|orders for
    |[my|our] (order|orders) [<this_turn>|for the (spring|summer|autumn|winter)] (is|are) to
    |(can|could|would|will) you [<please>]|would you mind
    |[is there] any chance you could|<please> (can|could|would) you|(can|could|may) <we> (have|get)
    |(<we> (should|would)|i'd|we'd) (be (grateful|obliged|glad)|appreciate it) if you (would|could)
    |(<we>|the (senate|consul|king|emperor|sultan)|i've|we've) [has
    |have] (decide|decides|decided|resolve|resolves|resolved|vote|votes|voted) (to|that)
    |(i'd|we'd|<we> had) better|[<we>] (may|might) as well|<we> (need|must|had best|have to) [to]
    |(i'm|we're|<we> (am|are|is)) (happy|pleased|delighted|minded|obliged|forced) to
    |[i (think|reckon)] (it 's|it is) [high|about] time [to|for|that]|i (suppose|guess|reckon)
    |it (pains|grieves|pleases) <me> to|it gives <me> [great|no] pleasure to|(i|we) regret to
    |(<we> have|i've|we've) decided [that]|in the end|i think it (best|wise) (that|to)
    |take (this [letter|mail|email] as notice|note) that|note that
    |(what|all) <we> (want|need|would like|am doing) [<this_turn>] is [to|for]|(you'd|you had) better|best
    |(<we> (should|would)|i'd|we'd) [very much|also] like [to|for]|<we> (think|feel) (i'd|we'd) better
    |(<we> have|i've|we've) (agreed|promised|chosen|made up (my|our) mind) to|(the|my|our) plan is (to|for)
    |the time has come (to|for)|my (only|one) (move|order) is to
    |my (intention|wish) [<this_turn>] is (to|that)
    |it is [further|also] (my|our) (pleasure|will|wish) that|(may|might|could) i (trouble|ask) you to
    |(see to it|make sure|ensure) [that]|see that|arrange (for|to)
    |(i'm|we're|<we> (am|are)) (having|getting|ordering)
"""
"""These open an order, but never a report: `we will beat the Syrians 4-2` is a boast."""
SIGN_OFF = """
    <please>|<this_turn>|thanks|thank you|thx|ta|cheers|now|for now|instead|as well|too|also|again|for <me>
    |immediately|at once|forthwith|asap|after all|as (agreed|promised|planned|usual|discussed|before)
    |(with|at) (all|full|top) (speed|haste)|as (soon|fast|quickly) as possible|right (away|now)|straight away
    |without delay|post [-] haste|at dawn|for the (time being|moment|present|season|turn|winter|summer)
    |with (immediate effect|(my|our) (compliments|thanks)|thanks)|effective immediately|if you please|mate|sir
    |lol|(would|will|could) you|for good|is (my|our) (only|one|real|actual) (order|move)
    |if you would be so (kind|good)|come (hell or high water|what may)|at (all|any) (cost|costs)
    |whatever happens|from (now [on]|this (turn|season))|as far as (i'm|i am) concerned|[and] make it official
    |by the end of the (turn|season|summer)|while (you're|you are|your) at it|as of now
    |if you (would|don't mind)|as ever|as always|thank you very much|many thanks|(i'm|im|i am) afraid|sorry
    |sadly|alas|unfortunately|really|together|regardless|in the meantime|please x|xx|[and] nothing (more|else)
    |is (all|what (i|we) (want|meant)|the (only real one|one (i|we) want))
"""
CANCEL = "<cancel> [[my|our|the] [previous|earlier|last] order [to]|the|my]"
THEN = "(,|<and>|/) [and] [then|also|to]|then|while|whilst|but|after"
"""Between two orders in one sentence."""
NEXT_ITEM = "[,] <and>|,|/|[first] [,] [and] then|->|first ,"
NEXT_CHOICE = "[,] ([or] (else|otherwise|failing that|[as] (second|third|2nd|3rd|next) choice [is])|or)"
NEXT_ACTOR = "[,] <and>|,"
BEFORE_VERB = """
    [will [be]|shall|should|must|to|must to|can|had (better|best)
    |ought to|(has|have) orders to|(may|might) as well|will have to|(can
    |will|shall|should) go and|(is|are) [[now] to|going to|gonna
    |[hereby] (ordered|instructed) to]|(needs|need|has|have|continues
    |continue) to] [now|also|then|please|just|only|simply|hereby|therefore|both|all|each]
"""
"""Between a name and its verb."""
PHRASINGS = (LEAD_IN, INTENT, SIGN_OFF, CANCEL, THEN, NEXT_ITEM, NEXT_CHOICE, BEFORE_VERB)

PAUSES = _words(", : | - ( ) [ ] \" ' 's ___ please pls plz")
ARTICLES = _words("the my our his her their its")
OURSELVES = _words("i we me us our my ourselves myself")
PRONOUNS = _words("it them")
COMPASS = _words("north south east west")
EVERYDAY = _words("""
    all any are but can day few far her him his its man men new nor now off old one our out own per put
    run say sea see set she the too top try two use war was way who why yes yet you base best both camp
    city come each east fast fort half here home king land last late left less line long lost main many
    more most much near next none only over part port rest road safe same side some soon than that them
    then there these they this those town very west what with north south other coast border enemy front
    if unless when once until else either not no never maybe perhaps might may could would hope hello dear
    ave hail good great nice kind sorry thanks cheers
""")
"""These are never taken for the beginning of a name, or for a slip in one."""
