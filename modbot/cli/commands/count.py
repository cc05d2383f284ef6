"""`modbot count`: one day's votes, with no account and no game."""

from typing import Annotated, Literal

from typer import Option

from modbot.cli.options import AsJson, DeadPlayers, FirstPost, LastPost, PlayerList, Sources


def count(
    sources: Sources,
    players: PlayerList,
    first: FirstPost = None,
    until: LastPost = None,
    dead: DeadPlayers = None,
    dies: Annotated[
        list[str] | None, Option(metavar="NAME=POST", help="A death during the day.")
    ] = None,
    style: Annotated[
        Literal["bold", "red-caps", "bold-caps"], Option(help="How votes are written.")
    ] = "bold",
    colour: Annotated[
        str | None, Option("--colour", "--color", help="The colour that a vote must have.")
    ] = None,
    keyword: Annotated[str, Option(help='The word for "vote".')] = "vote",
    own_line: Annotated[bool, Option("--own-line", help="A vote must start a line.")] = False,
    lynch: Annotated[
        Literal["majority", "plurality", "monarchy"], Option(help="What it takes to lynch.")
    ] = "majority",
    king: Annotated[str | None, Option(metavar="NAME", help="Whose vote alone lynches.")] = None,
    tie: Annotated[
        Literal["lhlv", "none", "random", "all"], Option(help="Who goes on a tie.")
    ] = "lhlv",
    seed: Annotated[str, Option(help="Any text. It decides a random tie.")] = "",
    min_votes: Annotated[int, Option(help="The fewest votes that can lynch.")] = 1,
    weight: Annotated[
        list[str] | None, Option(metavar="NAME=N", help="A vote that publicly counts N times.")
    ] = None,
    secret_weight: Annotated[
        list[str] | None, Option(metavar="NAME=N", help="A vote that secretly counts N times.")
    ] = None,
    rule: Annotated[
        list[str] | None,
        Option(
            metavar="NAME[=no]",
            help="Turn a rule on or off: no-lynch, no-lynch-at-half, self-vote, locked-votes, "
            "plurality-at-deadline, majority-by-weight, repeat-is-new, reset-on-death.",
        ),
    ] = None,
    claims: Annotated[bool, Option("--claims", help="Also read claims.")] = False,
    post_claims: Annotated[
        Literal["none", "bold", "all"], Option(help="Which claims go into the tally.")
    ] = "none",
    markup: Annotated[
        Literal["bbcode", "markdown", "html", "plain"] | None,
        Option("--format", help="The tally's markup. By default, what the forum uses."),
    ] = None,
    tally: Annotated[
        Literal["classic", "mafiascum", "history", "table"], Option(help="The tally's style.")
    ] = "classic",
    word: Annotated[str, Option(help='The word for "lynch", such as eliminate.')] = "",
    title: Annotated[str, Option(help="The tally's heading.")] = "Vote count",
    as_json: AsJson = False,
) -> None:
    """Count one day's votes and print a tally ready to post."""
    import json

    from modbot.cli import counter
    from modbot.game.day.rules import Lynch, Tie, VoteRules
    from modbot.host import counting
    from parsers.players import roster_of
    from parsers.votes import VoteStyle

    rules = VoteRules(
        VoteStyle(style), colour, keyword, own_line, Lynch(lynch), Tie(tie), min_votes
    )
    rules = counter.switched(rules, rule or [])
    engine, thread = counter.read_thread(sources)
    seats = counter.read_seats(players, thread)
    roster = roster_of(seats)
    powers = counter.powers(roster, rules, weight or [], secret_weight or [], king)
    gone = counter.dead_seats(seats, roster, dead or [])
    posts = counting.posts_between(thread, first, until)
    known = counting.Circumstances(gone, counter.deaths(roster, posts, dies or []), powers)
    claims = claims or post_claims != "none"
    result = counting.count_day(counter.tracked(posts), seats, rules, known, claims=claims)
    if as_json:
        print(json.dumps(counting.as_json(result, seed, claims=claims)))
    else:
        links = counter.links_in(sources, engine)
        look = counter.look_of(engine, markup, title, tally, word)
        counter.show(result, look, links, post_claims, seed)
