"""The everyday words of `seasons`, in the notation of docs/order-forms.md."""

VOCABULARY = {
    # Measures
    "ap": "ap ['s]|aps|a p|a . p [.]|[army] (points|point|pts|pt)",
    "cost": "<ap>|<gold> ['s] [worth]",
    "gold": "[in|of [my|our]] gold [pieces|coins]|gp|gps|g . p [.]|g|golds|coins|pieces of gold"
    "|talents [of gold]|denarii|sesterces|[in] (cash|money)",
    "tribute": "gift|tribute|present|payment|subsidy|bribe|donation|compensation|reparations",
    "more_ap": (
        "[an extra|an additional|a further|another|extra|+] {ap} [more|extra|additional|new|fresh] [<ap>]"
        " [more|extra|[[worth] of] [new|fresh] <troops>]"
    ),
    "troops": "troops|reinforcements|recruits|replacements",
    "want": "[i'd|we'd|would] like|want|wants|need|needs|could use|fancy",
    # Marching
    "army_here": "{army} [[<in>] {army@province}|'s orders|, (it|they)]",
    "army_to_be": "<army_here> <is_to_be>|(<want>|have|get*) {army}",
    "army_from": "{army} [[<in>|<from>] {army@province}|<from> {army@province} and|'s orders|, (it|they)"
    "|both|all]",
    "march": (
        "(move*|[force|forced|quick] march*|go*|advance*|head*|proceed*|travel*|push*|press*|return*"
        "|relocate*|redeploy*|deploy*|continue*|carry* on|cross*|set* (off|out)|mv|mov|pull* back|rush*"
        "|shift*|transfer*|reposition*|depart*|journey*|trek*|make* (its|their|his) way|take* a (walk|stroll"
        "|trip)|descend*|swoop*|sweep*"
        "|come*|ride*|walk*|hurries|strikes|drives|swings|passes) [<way>]"
    ),
    "send": "send*|take*|bring*|run*|walk*|ferry*|nudge*|swing*|shift*|dispatch*|despatch*|deploy*|order*"
    "|pull*|get*|lead*|transfer*|put*",
    "way": (
        "[back|up|down|straight|on] (north|south|east|west|northwards|southwards|eastwards|westwards|home)"
        "|back|on|up|down|over|across|straight [on|back]|directly|forward|out|off|onward|onwards|inland|along"
        "|quickly|together|overland|at once|immediately|all the way"
    ),
    "by": "[going|passing|travelling|marching|sailing]"
    " (<via> {via,} [<onward> {via,}|first]|crossing {via,})",
    "onward": "[and] then [on] [<to>]|[[and] (on|onward|onwards|thence|from there)] <to>|-",
    "invade": "invade*|enter*|attack*|assault*|occupy*|take*",
    "route": (
        "[<way>] ((<to>|on|upon|destination|as far as) {to} [<by>]|<by> [and] [then] [on] <to> {to}"
        "|[first] <to> {via,} [first] [<onward> {via,}] <onward> {to}"
        "|{via,} [- {via,} [- {via,}]] (->|-|[and] then [on] [to]) {to})"
    ),
    "stay": (
        "hold* [fast|firm|ground|position|positions|(its|their|his) (ground|position|positions)"
        "|the (line|fort)|steady]"
        "|stay* [put]|remain*|stand* [fast|still|firm|ground|pat|guard|by|(its|their) ground]|halt*|stop*"
        "|wait*|rest*|sit* [tight|still]|dig* in|defend*|do* nothing|take* no action"
        "|camps|encamp*|make* camp|winter|winters|(keep*|maintain*) [its|their] (position|station)"
        "|keep* still|stationary|no change of position"
    ),
    "in_place": (
        "<in> {army@province}|in (place|position|camp|garrison|barracks|reserve)|there|here|stationary"
        "|[right|exactly] (where|were|as) (it is|they are|he is|you are|it stands|they stand)|as is|[at] home"
        "|still|on station|behind|(in|at) [its|their] (current|present) (position|location|province)"
    ),
    "retreat": "retreat*|fall* back",
    "give_way": "withdraw*|retire*|run*|flee*|pull* back|go* back",
    "if_beaten": (
        "if [it is|it 's|they are|they're|we are|i am]"
        " (beaten|defeated|needed|necessary|pressed|required|forced)"
        "|if (it|they|we|i) (lose*|must|has to|have to)"
        "|if (need be|things go (badly|wrong)|it goes (badly|wrong))"
        "|should (the worst happen|(it|they) be (beaten|defeated))|in (case|the event) of defeat"
    ),
    "line_of_retreat": "(retreat|retreats|line of retreat|fallback)"
    " [route|order|orders|path|preference|preferences]",
    # Recruiting
    "raise": "<recruit>|buy*|build*|purchase*|make*|splash* out on|invest* in",
    "recruit": (
        "raise* [up]|recruit*|levy*|muster*|enlist*|hire*|create*|form*|mobilise*|mobilize*"
        "|conscript*|draft*|train*|call* up|assemble*|gather*|field|establish*"
    ),
    "an_army": "[a|an|one|another] [new|fresh|separate|second|third|fourth] (army|legion|force|detachment)",
    "as_army": "<as>|(to form|forming) [<an_army> [<as>]]|(for|as|into) <an_army> <as>",
    "levy": (
        "[a|an|another|a further|an extra] [new|fresh] {ap} [new|more|fresh]"
        " ([<ap>] [strong] [[new] (army|legion|force)]|[<cost>] [[worth] of] [new|fresh] troops)"
    ),
    "size": "[of|with|worth|at|for|costing|size|strength] {ap} [<cost>] [strong]",
    "strength": "([of] {ap} <ap>|(with|at|for|worth) {ap} [<ap>]) [strong]",
    "generals": "[and] [with|under|(led|commanded) by|having|give it] ({generals}|a {generals=1})"
    " (generals|general|gens|gen)",
    "list": (
        "(of|from|[using|with|from|on|use] [the] list [of]) {nation}"
        "|[using|with|from|on|of] {nation} ([army] list|troops)"
    ),
    "reinforce": (
        "reinforce*|re - inforce*|strengthen*|(top*|beef*|build*|bulk*) up|bolster*|boost*|increase*|enlarge*"
        "|augment*|expand*|grow*|replenish*|reinf"
    ),
    "split": "split* [off|out]|detach*|separate*|(hive*|peel*|break*|carve*|spin*) [off|out]|divide*",
    "to_form": "<as>|(into|as|to form|to make|to create|forming|creating|and (form|make (it|them) [into])|to"
    " become|->)"
    " [<an_army> <as>]",
    "merge": "merge*|combine*|join*|amalgamate*|fold*|attach*|absorb*|unite*|incorporate*|integrate*"
    "|consolidate*|add*",
    "on_arrival": "(once|when) (there|(it|they) (get* there|arrive*))|on arrival",
    "disband": (
        "disband*|dismiss*|dissolve*|demobilise*|demobilize*|demob*|stand* down|pay* off|discharge*"
        "|(get*|be) rid of|lay* off|decommission*"
    ),
    # Fleets
    "build": "build*|construct*|buy*|raise*|create*|commission*|launch*|make*|lay* down|purchase*|fit* out",
    "fleet": "[second|transport] fleet [of (ships|transports)]|ships|transports|navy|boats|galleys|flotilla",
    "capacity": (
        "[of|with|[[big|large] enough|able] (to (carry|hold|transport|take|lift)|for)|[capable of] carrying"
        "|holding|(that|which) (can (carry|hold|take)|carries|holds)|with (room|space) for"
        "|[with|of] [a] [carrying] capacity [of|for]|size|cap] {ap} [<ap>] [[of] capacity|of troops]"
    ),
    "aboard": "on|onto|on to|aboard|in|into|on board|onboard|upon",
    "fleet_from": "{fleet} [[<in>|<from>] {fleet@province}]",
    "sail": "(sail*|set* sail|move*|go*|head*|proceed*|put* (out|to sea)|return*|row*|voyage*|cross*|cruise*"
    "|travel*|make*|set* (off|out|course)|depart*|continue*) [<way>]",
    # Diplomacy
    "give": "give*|pay*|cede*|transfer*|gift*|donate*|grant*|hand* [over|back]|repay*|pay* back"
    "|give* (back|away|up)|surrender*|yield*|relinquish*|remit*|bestow*|(turn|sign*|make*) over",
    "friend": "(my|our) [good] (ally|allies|friend|friends) [in]",
    "trade": "trade*|sell*|swap*|swop*|exchange*",
    "in_return": "[in (exchange|return)] for [a price of]",
    "alliance": "[a|an|the|my|our|its|her] [formal|new|military|current|existing|(treaty|pact) of] (alliance"
    "|alliances)",
    "make": (
        "form*|make*|offer*|propose*|accept*|enter* [into]|sign*|seek*|request*|declare*|agree* [to]|renew*"
        "|forge*|conclude*|establish*|create*|start*|join*|confirm*|ask* for|set* up|open*|seal*"
    ),
    "end": (
        "end*|break* [off]|cancel*|terminate*|dissolve*|renounce*|leave*|quit*|drop*|revoke*|withdraw* from"
        "|abandon*|sever*|stop*|finish*|repudiate*|annul*|tear* up|call* off|denounce*|exit*|scrap*"
        "|(pull*|get*|back) out of|withdraw*|ditch*|cease*"
    ),
    # Table battles
    "lost": "[only] lost [only|just]|loses|lose|losses [were|are|of]|loss|(losses|casualties) [were|came to]",
}
