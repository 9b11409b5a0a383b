"""Words that are neither secrets nor names, although they appear where one could."""

COMMON_WORDS = frozenset(
    """a able about above actually afraid after afternoon again ago ah ahead all almost alone already alright also
    always am an and angry another any anymore anyone anything anyway are around as asap ask at available aw away back
    bad be because been before being below best better big book both btw busy but by bye call can can't cancel cannot
    certainly change check come cool correct could course curious dear definitely did didn't do does doesn't don't done
    down dude each easy either else enough er even evening ever every everything exactly excuse find fine first for
    forget forgot free from full get give glad go going gonna good goodbye gosh got great guess had haha hang happy hard
    has have he hello help her here hers hey hi him his hm hmm hold home how however huh hungry hurry i i'd i'll i'm
    i've idea if im in instead into is isn't it it's its just kind know last late later let let's like listen little lol
    look lost make many maybe me mind mine moment more morning most much must my myself nah name need never nevermind
    new next nice no nobody none nope not nothing now number of off oh ok okay on once one only oops or other our out
    over perfect please pretty private quick quite rather ready really remember right said same say second see she
    should sick since sir so some someone something soon sorry still stop such sure take tell than thank thanks that
    that's the their them then there these they thing think this those though time to today tomorrow tonight too try two
    ugh uh um umm unable under unsure until up upset urgent us use very via wait want was we well were what what's
    whatever when where which who whoops why with within without won't would wow wrong ya yea yeah yep yes yesterday yet
    you you're your yours yup""".split()
)

# Words that describe a password or a key instead of giving its value.
STATES = frozenset(
    """absent active alphanumeric ambiguous blank broken case-sensitive complex confidential correct default denied
    different disabled empty enabled error expired failed false forgotten hidden identical important inactive incorrect
    inherit insecure invalid known long mandatory mismatch missing necessary needed none null obsolete ok old omit
    optional present provided public read required reset revoked safe secure sensitive sent set short shown simple stale
    strong temporary true unavailable unchanged undefined unexpected unique unknown unset valid weak write written
    wrong""".split()
)

WORDS_OF_CODE = frozenset(
    """access any api arg args argv array async auth await bool boolean buffer byte bytes callable char config const
    create credential credentials current data db decode decrypt def default dict encode encrypt env environ false fetch
    field float fn form func function generate get getenv getpass hash hashed header headers id input int integer item
    key keys kwargs lambda len line list load make map mapped match name new next nil none not null number object old
    option optional options os param params parse parts pass passwd password prompt pw pwd raw read record refresh
    require result row secret secrets self sequence settings str string text this token tokens true tuple type typeof
    undefined union user val value values var varchar vec void word yield""".split()
)

# Passwords that are also common names of things. Masking one everywhere would reveal it.
DEFAULT_PASSWORDS = frozenset(
    """admin administrator changeme database default development docker elastic example grafana guest jenkins keycloak
    localhost mariadb minioadmin mongodb mysql oracle placeholder postgres postgresql production rabbitmq redis root
    sample secret staging test testing ubuntu vagrant wordpress""".split()
)


def is_inflected(word: str) -> bool:
    """By its ending, a participle, an adverb or an adjective."""
    return len(word) > 5 and word.endswith(("ing", "ed", "ly", "ble", "ous", "ful", "ive", "less"))
