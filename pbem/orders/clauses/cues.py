"""Small classes of words, by meaning, each a pattern over a `Shape`'s text.

A cue says how a remark bears on an order, so that the reader can do better than ask. A remark that has none
is not therefore harmless: `meaning.harmless_talk` wants that shown.
"""

from enum import StrEnum, unique

from pbem.orders.clauses import word_classes

TURN = "(turn|season|year|round|move|campaign|spring|summer|autumn|winter)"
MAIL = "(e?mails?|messages?|notes?|lists?|lot|set|batch|versions?|orders|instructions)"
POSITION = r"""(?<=cancel )NUM(?= and NUM$|$)
    |(items?|numbers?|no|lines?|orders?|points?|paragraphs?|#) (\. )?(NUM|(\( )?[a-h] \))|(\( )?[a-h] \)
    |(the|that|my|^\(|^) ?(?P<nth>first|second|third|fourth|last|top
    |middle|bottom|final)(?= (one|of|order|line|item|bit|part)|$)"""
"""An order's place in a list."""
_CLAUSE_START = "(^|[,(] |but |and )"


@unique
class Cue(StrEnum):
    """A space in a pattern parts two words, and a line break is ignored."""

    # Why words may not be an order for this turn.
    CONDITION = rf"""(?<!as )(?<!even )if(?! \w+ asks)|unless|provided(?= \w)|providing|assum\w+|supposing
        |depend\w+|otherwise(?!$)|whichever|(^|, )in case(?! you| it| my| not| the first)|in case of
        |in the event|(as|so) (long|soon) as(?! possible)|condition\w*|subject to|contingen\w+
        |(?<!as )(?<!a )(fallback|backup)|failing|pending|permitting|allowing|(only|for) (when|after)
        |only (once|appl\w+)|until(?! then| \w+day| next| soon)|till(?! \w+day| next)
        |except(ing)?(?! (for )?(the )?UNIT)|^(were|had) (POWER|FOE|he|she|i|we)
        |(?<!at )the (moment|minute)(?= \w)|({_CLAUSE_START}|(UNIT|NAME|POWER) )(when(?! 's| is the| are| do)
        |whenever|once(?! more| again))|({_CLAUSE_START}|NAME )should(?= (he|they|it|the|any\w*|[A-Z]+) )
        |({_CLAUSE_START}|(UNIT|NAME|POWER) )after(?= (the )?([A-Z]+|he|they|i|we|you|battle)\b)"""
    TRIAL = r"""tentative\w*|thinking (of|about|aloud|out)|wonder\w*|toying|mull\w+|ponder\w*|minds|leaning
        |undecided|(can't|cannot|you) decide|choose|pick (one|any|for|which\w*)|toss
        |(?<!done )one of (these|the following)|your (choice|call|opinion|advice|discretion|view)|options?
        |alternative\w*|drafts?|musings?|wish ?list|plan [abc]|scenario|query|test|testing|rehearsal|dry run
        |^imagine|hypothetical\w*"""
    """Orders are being tried out, or left to the umpire."""
    UNSURE = rf"""{TRIAL}|\?|maybe|perhaps|hopefully|ideally|possibly|(?<!all )possible|probably|either|unsure
        |might(?! as well)|(i|we) (may(?! as well)|could|would(?! like)|think(?=$| ,))|would (it|this|that)
        |(i'd|we'd)(?! like| better| had| rather| best| be)|(something|anything) (like|to)|thinking|tempt\w+
        |consider(ing)?|dither\w+|inclined|torn|(not|nothing) (\w+ )?(sure|certain|decided|settled|definite
        |firm|fixed)|thoughts on|(?<!no )ideas?|rough|notes|sketch|question|legal|allowed|practice|theory
        |(?<!i )suppose|to decide"""
    NEVER_MEANT = r"""(should|would|could|ought to) have|(was|been) (going|tempted)
        |(had|have) (planned|in mind)|(nearly|almost) (sent|wrote|went|put|\w+ed)|just .*thinking
        |(check|test) only|thinking (aloud|out loud)|threw (away|out)|an? (\w+ ){2,4}would
        |nothing (is )?(decided|final|definite)"""
    OTHER_TIME = rf"""(next|last|following|previous|future|later|another|every|each|per) {TURN}s?
        |(last|next) time|{TURN}s? (after|before|ago)|OTHERTURN|future|(one|some) day|some (point|stage)
        |eventually|to self|long ?(term|range)|in advance|(look|think|plan)\w* (further )?ahead|for later
        |later on|not (yet|now)|nothing yet|standing orders|originally|hindsight|for (the record|reference)"""
    VOICE = rf"""(?<!i )(?<!we )(?<!to )(?<!should )(says?|said|saying)(?! hello| hi| NUM)|wrote|writes|told
        |tell(s|ing)|cried|shouted|declared|replied|whisper\w+|mutter\w+|speaks|claims|thinks|reckons
        |suggest\w*|propos(es|ed|als?)|recommend\w*|advi[sc](e[sd]?|ing)|urg(es|ed|ing)|insists|demands
        |(wants?|asks?|asked|like) (me|us)|terms|ultimatum|(?<!with )(?<!to )POWER :|according to|quot\w+
        |(he|she|POWER) (sent|wants|offered|offers|texted|e?mailed|messaged|rang|phoned|believes?)
        |POWER 's (\w+ )?({MAIL}|order|plans?|moves?|offer|letter|reply|words|idea|view)|not mine|cop(y|ied)
        |pasted?|forward(ed|ing)|(message|letter|note|word|text|orders) (to|for|from|of) (the \w+ of )?POWER
        |th(is|ese) (\w+ )?from POWER|^(dear|to|from|for) (: )?POWER(?= [,:]|$)
        |(from|in) (the|my|your|last) (\S+ ){{0,2}}(report|receipt|chat|rules|rulebook|manual|guide)
        |(report|receipt|summary) (reads|shows|has|:)|gazette|edition|press|rumou?rs?|gossip|propaganda
        |headlines?|proclamation|announcement|bulletin|SELF to (all|POWER)|newsletter|herald|crier|chronicles?
        |scene|diary|story|poem|bluff|decoy|feint|official line|word (\w+ ){{0,3}}is|word on
        |(?<!i )(?<!n't )(guess|expect(s|ing))|predict(s|ed|ions?)|prophes\w+|foretell\w*|to demand
        |left (me )?th(is|ese)|graffiti|(i|my) bet|leak\w*|spies (say|report|reckon)|intercepted|overheard
        |behalf|^what (POWER|he) (will|would|is)|(POWER|him) (to )?(think|believe)"""
    RELAYS = r"""behalf|his orders|(are|is) his|(are|they're) POWER 's|meant for you|for him(?=$| :)
        |(put|enter) (\w+ ){1,2}for|dictated|orders (for|from|of) POWER|POWER 's orders|^dear POWER
        |for POWER :|(put|print) this|(pass|forward|send|relay) (this|these|it|on) (\w+ ){0,3}POWER
        |tell POWER"""
    """Another's words, about which the umpire may have to do something."""
    UNREAL = r"""kidding|jok(e|es|ing)|jk|j / k|jest\w*|teasing|sarcas\w+|your leg|winding you|windup
        |april fool\w*|got(cha| you)|fooled|had you|psych|as if(?=$| ,)|yeah (, )?right|(i|you) wish(?=$| ,)
        |if only$|not (really|serious\w*|for real|likely|a chance)(?=$| [,)-])|dead body|(fat|no) chance
        |no way|pigs|think (not|so)$|no such thing|never again|never (catch|see|hear) me
        |(will|would|shall) never (say|do|order|send)|none of (which|that|this|these|those|it (is|was))
        |dream\w*|nightmare|fantasy|ideal world|pretend\w*|lied|if you believe
        |you (\S+ ){0,2}(believed|f[ae]ll for)|said no\w*|fake|bogus|examples?|e \. g|sample|specimen|typical
        |template|dummy|(not|aren't|isn't) (an? |my |real |actual |the real )?(\w+ )?orders?|on no account
        |(not|don't) (to )?(be )?(act\w*|carr\w+|process\w*|execut\w+)|nothing to act\w*
        |(not|won't) (\w+ )?doing|don't do (this|the)|rejected|abandoned|discarded|decided against"""
    PAST = word_classes.PAST
    NEGATION = rf"{word_classes.NEGATION}|avoid\w*|refuse"

    # How words reach an order.
    POINTS_ON = r"""the following|^the next (order|line|one|bit)|(as|what) follows|below|like (this|so)|thus$
        |here ('s|is|are)"""
    LEANS = r"""(\( )?(\.+ )?(but|only|or|except|though|although|not(?! a word)
        |(ha(ha)*|lol|he(he)+)(?=$| \))|on the \w+ that|(so|thus) \w+s the|(is|was) what)"""
    """How the end of another sentence opens."""
    DEFERS = """(?<!the )(?<!at )first$|hold (off|fire|your horses)|on hold|await|goahead|before you
        |wait (for|until|till) (my|me|i)"""
    POINTS_BACK = r"above|foregoing|\^|those(?! [a-z]+s\b)|(that|which) (was|is|'s|would|only|one|lot|last)"
    ORDERS = r"""(?<!in )orders?|instructions?|plans?(?! to)|(the|my|these|those|that) (\w+ )?moves?|drafts?
        |query|question|proposals?|suggestions?|options?|(?<!no )ideas?|examples?|scheme
        |(?<!knows )(?<!seen )what (i|we|he|POWER)(?! can| will do| am doing| is up)"""
    DEALINGS = """deal|gift|offer|attack|invasion|march|payment|sale|loan|money|cash|bribe|swap|levy|ships
        |recruits|troops"""
    """What players call one order."""

    # What they do to it.
    CONFIRMS = rf"""(my|our|the|SELF|SELF 's|new|real|true|actual|proper|final|these|with
        |some) (\w+ )?(orders?|instructions|moves|reply|answer|response|decision|version)
        |^([a-z]+ )?(orders|moves)|decrees?|resolved|herewith|^by order|be it known|^hear (ye|this)
        |(i|we|i've) (have )?(settled|plumped|opted)
        |orders (are(?=$| :| as| below)|for|as follows|below|follow|now)
        |this (?!campaign)({TURN}|time)(?! 's separately)|for (now|real|today)|anyway|anyhow|regardless
        |^whatever happens|((?<=please )|(?<=so ))go ahead|^not this time|meanwhile|meantime
        |(really|actually) (doing|do|want|happen\w*)|(in )?(reality|fact|truth)|of course|seriously|to confirm
        |needless|here (goes|we go|you (go|are)|they are|it is)|briefly
        |(i|we) (say|will|am doing|want)(?= :| ?$)|(?<!not )(?<!nothing )decided(?! against)|commands|business
        |please add|send(ing)? (\w+ )?again|resending|(correct|right|real|genuine) (ones?|thing|world)
        |i (went|settled|opted) (for|on)|(^|, )(so|now|instead|right|but|ok|mine( are| is)?)(?= [,:]|$)
        |(are|is) (final|firm|definite)|until then|in addition|go(ing)? with
        |what ((i|we) (will|shall) do|(i'm|i am) doing|happens)|(message|quote|letter) ends|end of
        |(^|(and|so|please|i'll|will|to|'s|,) )do (this|the following|it)"""
    """What follows is the player's own orders for this turn."""
    AGREES = r"""agree\w*|accept\w*|convinced|persuaded|(good|sound|fair) \w+|s?he ('s|is) right|^do (it|that)
        |yes|ok|go ahead|will do|make it so|^(, )?(so|and|please) (\S+ ){1,3}(it|that|those|them|both|these
        |mine)|(my|our) orders?$"""
    """The player may be taking up what another proposed."""
    WITHDRAWS = r"""(?<!n't )(?<!not )(?<!never )(?<!from )(?<!a )(?<!the )(cancel\w*
        |scratch|scrap\w*|strike|struck|deleted?|ignored?|disregard\w*|forget
        |bin|belay|rescind\w*|undo|countermand\w*|retract\w*|revoked?|scrub
        |ditch|removed?|withdrawn?|drop|skip|wipe|erase|discard|junk|chuck
        |axe|nix|abort|veto\w*)(?! you| what i said about)
        |(take|throw|rub|cross|knock|leave|call)(?= (\w+ ){0,3}(back|out|off|away)(?! to)(?![^ ]))
        |stop(?= (the|that|my) )|tear(?= (\w+ )?up)
        |none of (the above|that|this|those) (\w+ )?(appl\w+|stands?)|no longer (appl\w+|stands?)
        |sent (in error|by mistake)|never ?mind|(no longer|don't) (want|need)(?= (the|that|this) )
        |(so|but) not (that|those)|('s|is|are) off(?=$| [,)-])|void
        |no(?= (deal|sale|gift|alliance|trade|new)\b)|thought better|changed? (of )?(my )?(mind|heart)
        |(don't|do not) (do|bother|send|\w+(?= (them|UNIT|the UNIT)))|(don't|dont|do not|(better|let 's) not)$
        |fallen through|(actually|thoughts|reflection) (, )?(no|not)(?=$| , (i|he|we|they|it)\b)"""
    HESITATES = r"""no|nah|nope|wait|hang (on|about)|hold on|stop|whoa|hm+|er+m?|um+|argh?|ugh|damn|drat|blast
        |bugger|d'?oh|w?h?oops|oh dear|sorry|(i beg your )?pardon|(i )?tell a lie|edit|update|actually"""
    """Only at the start of a clause, and with nothing to follow it but another cue or a value."""
    CORRECTS = rf"""(^|[,(-] |oh |ah )({HESITATES})(?=$| [,:()-]| ({HESITATES}|make|not|[A-Z]+)\b)|w?h?oops
        |actually|(second|further) thoughts?|reflection|slept on|think(ing)? (about|of) it|cold feet
        |chicken\w* out|bottled it|(am|was) i (saying|doing|thinking)|(i|we) mean|meant(?! for you)
        |(NUM|NAME) even$|(make|call) (that|it|them)(?! [a-z]+ [a-z])
        |should (be(?= (\w+ )?[A-Z])|read|say|go|have (been|said|read|gone))|correction|erratum|typo
        |mistake\w*|wrong|error|instead|in place of|(or|i'd|we'd|would) rather|rather than|rather( \))?$
        |change[ds]?|amend\w*|^replace(?= \S+ \S+( \))? with$)|swap|switch|other way
        |too ((many|much)(?! [a-z]+(s|ce)$)|risky|expensive|dear|hasty)|afford|better (not|make|idea)
        |or better|(maybe|perhaps|or) not|not (the |to |in )?(NUM|NAME|UNIT|POWER)
        |(?<!the )double(?=$| it| that| up)|halve|reduce|increase|same (\w+ )?(but|otherwise)
        |(?<!something )after all|(it|that|in|down|there) twice|duplicate\w*|NUM (will do|is (plenty|enough))
        |(NUM|NAME|UNIT|POWER) (\w+ )?(, )?(please )?read"""
    REPLACES = r"""(replac|supersed|overrid)\w+
        |(instead|in place) of (what|(my|the) (last|earlier|previous|first|\w* ?orders))|from scratch|slate
        |start(ing)? (again|over)|afresh|clean sheet|use (these|this)|(only|just) (these|this(?= :))
        |never sent"""
    REVISES = rf"""(revised|new|updated|final|amended|corrected|complete|full|fresh|real|proper) (\w+ )?{MAIL}
        |(version|v|take|mk) NUM|try (\w+ )?again|(second|another) (go|try|attempt)|redo\w*|rethink"""
    """These orders may replace the earlier ones, or only amend them."""
    KEEPS = r"""go(es)? ahead$|^the \w+ (still )?stands$|still (stands?|moves?|goes|holds?|appl\w+)$
        |^leave (the|my) (other|rest).*|(rest|else|others?|otherwise|orders) (\w+ ){0,4}(stands?|same
        |unchanged|as before|fine|stays?|as (it )?was)|^same (as before|\w+ otherwise)
        |(no|nothing to|nothing has) (other )?change[sd]?"""
    EXCEPTS = r"except|apart from|keep|other than|but (not|the|leave)|bar"
    COPIES = r"another|as well|too$|ditto|likewise|same (again )?(for|with|to|in)"
    ADDS = rf"""{COPIES}|also|an? (second|further|extra|additional)|on top|separate(ly)?|addition\w*|more
        |please add|plus|forgot|(i|we) (missed|left out)"""
    NOT_FINAL = r"""provisional\w*|not (yet )?final|subject to change|hold the turn|placeholder
        |(don't|do not) (run|process|resolve) (\w+ ){0,3}(early|yet|before|until|till)
        |(may|might) (\w+ ){0,2}(change|tweak|revise|amend|adjust)"""

    # What the words are about.
    SOCIAL = r"""^([,(-] )?(and |but |so )?(hi|hello|hey|hiya|dear|greetings|ave|salve
        |hail|morning|evening|afternoon|welcome|good|great|nice|lovely
        |well (played|done)|happy|poor|pity|long live|come on|death|glory
        |victory|onwards?|beware|woe|love|watch|see you|may (?!be|have|as)
        |take (care|it easy)|keep (it up|\w+ coming))|(?<!no )thanks?|cheers
        |(sorry|apolog\w+) (for|about|if|th\w+|it|to|i'm|i've|about)|regards|wish(es| me)|luck|congrat\w+
        |compliments|hop(e|ing)|i trust|me again|good (work|game|talk)|enjoy\w*|let me know|shout|late|delay
        |cut off|too (soon|early)|^you (can never|can't|never|only)|by the way|^(until|till) next
        |^it (would|might) help|^last one|your move|roll on|fingers crossed|look(ing)? forward|can't wait
        |how (are|'s|is|was)|(over|back) to you|go wrong|forgive|yours$|sincerely|faithfully
        |if you (need|want|have|are)|(did|has|have|sure|whether) (\w+ ){1,3}(arrived?|reach\w*|(went|came
        |got|go|get) through)|(did|have) you (get|got|receiv\w+)"""
    """It greets, thanks, wishes or apologises, or asks if a mail arrived."""
    CLOSES = r"""(that|this) ('s|is|was) (about |just |\w+ly )?(it|all|everything|me|us|mine|(the|my|your) lot
        |enough|a (\w+ )?(one|game|turn))(?! for (the )?(next|OTHERTURN))|that (should|will|ought)|that'll
        |make (it|that) official|nothing (else|more|further)|no (other|more|further)|over and out
        |^(message |orders |all )?(ends?|done|none|nothing|nil)$|end of( message)?$"""
    OUTSIDE = r"""(mon|tues|wednes|thurs|fri|satur|sun)days?|weekend|weeks?|days?|fortnight
        |NUM (minutes|hours)|months?|tonight|tomorrow|yesterday|night|easter|christmas|holidays?|birthday
        |wedding|deadline|https?://\S+|\S+@\S+|(on|by|from|until) the \d+(st|nd|rd|th)|£|clubs?|hall|show|agm
        |subs|committee|meeting|raffle|tournament|table|a game of|refight|chap|treasurer|pub|pint|beer|drinks?
        |curry|biscuits|cake|dinner|lunch|supper|tea|coffee|kettle|bed|sleep|garden\w*|(un)?paint\w*
        |(re)?bas(ing|ed)|varnish\w*|undercoat\w*|figures|miniatures|models?|glue|terrain|dice|tape|ruler
        |brush\w*|mm|NUM / NUM|ebay|shops?|pounds|quid|tenner|fiver|books?|film|telly|magazine|wife|husband
        |missus|kids|children|baby|son|daughter|family|brother|sister|nephew|niece|mum|dad|mother|father
        |inlaws|grand\w+|dog|puppy|cat|house|kitchen|shed|loft|boiler|plumber|builders|car|bus|airport
        |(the|a) (train|lift)|hotel|(at|from|my|than|to) work|work (has|is)|office|job|school|hospital|dentist
        |doctor|vet|flu|weather|rain\w*|snow\w*|rugby|football|cricket|golf|photos?|phone|tablet|laptop
        |computer|printer|wifi|broadband|tel|mobile|mob(?= NUM| :)|address|(in|out)box|spam|bounced|no receipt
        |typos|autocorrect|spelling"""
    """The world outside the game."""
    ACCOUNTS = r"""NUM orders?|total\w*|leav(es|ing) (me |us )?(with )?NUM|NUM (\w+ )?(left|remaining|spare)
        |balance|spent|in (the bank|hand|all)|(you|i|we) (will |should )?(still )?have NUM
        |^treasury (: )?NUM"""
    RESULT = r"""won|lost|winner|victor|victory|drew|draw|drawn|beat|beaten|defeated|broken|losses|casualties
        |destroyed"""
    WAR = r"""troops?|legions?|reinforcements?|recruits|vanguard|rearguard|cavalry|infantry|archers|slingers
        |elephants|horse|knights|militia|mercenar\w+|generals?|ships?|navy|pirates|spy|spies|scouts?|envoys?
        |ambassadors?|hostages?|prisoners|slaves|rebels|revolt|garrisons?|forts?|fortress\w*|castles?|walls?
        |roads?|bridges?|harbou?rs?|ports?|temples?|mines|colon(y|ies)|cit(y|ies)|capital|provinces?|border
        |coast|siege|ambush|catapults|engines|armou?r|weapons|war|peace|treaty|truce|tribute|tax|taxes
        |treasury|money|grain|supplies|crops"""
    """Things in any wargame, though perhaps not in these rules."""
    ATTACKS = r"""(attack|invade|besiege|conquer|capture|occupy|annex|seize|raid
        |pillage|plunder|loot|sack|burn|raze|destroy|kill|sink|scuttle|ambush
        |harass|threaten|intercept|blockade|embargo|declare|defend|guard
        |garrison|protect|fortify|entrench|patrol|escort|convoy|ferry|support
        |disembark|unload|abandon|evacuate|spy|scout|explore|bribe|sabotage
        |poison|assassinate|execute|hire|recruit|levy|train|upgrade
        |requisition|commandeer|confiscate|stockpile|mint|drill|impose
        |enslave|liberate|colonise|ransom|marry|pray|sacrifice|kidnap
        |research|repair|forage|appoint|promote|rename|demand|borrow|tax|side)s?"""
    """Verbs that give an order in any wargame."""


SERIOUS = (Cue.CONDITION, Cue.UNREAL, Cue.VOICE, Cue.OTHER_TIME, Cue.UNSURE)
DOUBTS = (*SERIOUS, Cue.PAST, Cue.NEGATION)
"""The first of these that some words have is the reason given to the player. Most talk has the last two."""
CHANGES = (Cue.WITHDRAWS, Cue.CORRECTS)
