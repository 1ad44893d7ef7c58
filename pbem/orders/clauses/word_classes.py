"""The closed classes of English, each a pattern over a `Shape`'s text. No new word joins one."""

FIRST_PERSON = "i|we|(i|we)'(m|re|ve|ll|d)|im|ive"
MODALS = r"will|shall|would|should|can|could|may|might|must|ought|\w+'ll"
AUXILIARIES = rf"{MODALS}|is|are|am|was|were|has|have|had|does|did|\w+n't|'s(?= (a|an|the|not|\w+ing|\w+ed) )"
STATEMENT = rf"""{FIRST_PERSON}|he|she|they|\w+'(re|ve|d)|{AUXILIARIES}|(it|that|this|there|here|who|what) 's
    |^(it|that|this|you|there|nobody|somebody) \w+|(UNIT|POWER|FOE|SELF|NAME) [a-z]+(s|ed)"""
"""A subject or a finite verb: what a fragment and a command lack."""
NEGATION = r"not|no|never|nor|neither|none|nothing|cannot|\w+n't|dont|wont|cant|without"
PAST = r"""was|were|did|had(?! better| best)|(was|were|did|had)n't|been|went|sent|gave|held|took|lent|built
    |paid|sold|thought|meant|came|got|wrote|said|told|made|saw|fought|bought|found|seen|heard|forgot|used to
    |(should|would|could) have|(i|we|he|she|they|has|have|\w+'ve|[A-Z]+) (\w+ly |almost |just )?\w+[^e]ed"""
PREPOSITIONS = (
    "to|into|onto|in|at|on|upon|of|for|from|with|by|via|through|as|about|over|under|against|toward|towards"
    "|between|near|like|across|along|around|beyond|amid|despite|->"
)
PARTICLES = "up|down|off|on|over|out|in|away|back|forth|along|across|ahead|forward"
DETERMINERS = "the|a|an|my|our|your|his|her|their|its|some|any|all|both|another|more|every|each"
CONJUNCTIONS = "and|or|but|so|then|because|since|if|unless|when|while|whether|than|that|though|although"
QUANTITY = r"""half|halve|part|partly|partial\w*|most|some|few|third|quarter|rest|least|nearly|almost|roughly
    |approx\w*|per|only|each|twice"""
PRONOUNS = r"""me|us|you|him|it|them|this|these|those|mine|ours|yours|one|ones|who|what|which|where|why|how
    |(some|any|every|no)(one|body|thing)|\w+sel(f|ves)"""
ADVERBS = r"""now|here|there|too|also|just|very|quite|still|yet|again|ever|even|much|less|enough|else|well|yes
    |yeah|oh|ah|ok|okay|right|anyway|please|first|next|last|other|same|such|ps|\w{2,}[^p ]ly"""
LIGHT_VERBS = "be|being|do|doing|done|make|take|put|go|going|get|leave|let|keep|give|say|mean|want|need|know"
FUNCTION_WORDS = rf"""{FIRST_PERSON}|he|she|they|\w+'(re|ve|d)|'s|{AUXILIARIES}|{NEGATION}|{PREPOSITIONS}
    |{PARTICLES}|{DETERMINERS}|{CONJUNCTIONS}|{PRONOUNS}|{ADVERBS}|{LIGHT_VERBS}|been|until|till
    |before|after|within|past|round|behind|provided|once"""
