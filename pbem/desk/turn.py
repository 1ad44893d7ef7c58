"""The first screen, and the actions of a turn."""

import click
from flask import Blueprint, Response, render_template, request

from pbem.core.names import counted, counted_mail, listed
from pbem.core.problems import Refused, error, has_errors, warning
from pbem.core.settings import RULINGS
from pbem.core.words import phrased
from pbem.desk.session import Answer, chosen, desk, done, here, offered, remembered_password, root
from pbem.desk.setup import start_page
from pbem.umpire.commands.edit_inbox import add_files, release_held, set_aside
from pbem.umpire.commands.overview import overview
from pbem.umpire.commands.publish import chronicle, map_of
from pbem.umpire.commands.receive import receive
from pbem.umpire.commands.remind import remind
from pbem.umpire.commands.report import report
from pbem.umpire.commands.run import end, run
from pbem.umpire.commands.send import send
from pbem.umpire.inbox.fetch import MailNotFetched
from pbem.umpire.setup.edit_notices import change_notice, give_notice
from pbem.umpire.store.folder import Folder
from pbem.umpire.store.load import locked_folder, reading_campaign
from pbem.umpire.store.staleness import folder_stamp, position_id
from pbem.umpire.turn.next_step import missing_setup
from pbem.umpire.turn.summary import RunSummary
from pbem.umpire.turn.waiting import Waiting
from pbem.umpire.undo.undo import reports_have_gone, undo

pages = Blueprint("turn", __name__)


@pages.get("/")
def page() -> str:
    if not chosen():
        return start_page()
    with reading_campaign(here()) as campaign:
        shared = {"campaign": campaign, "offer": position_id(campaign.folder)}
        if not campaign.settings.last_run and (wanted := missing_setup(campaign)):
            return render_template("blank.html", wanted=wanted, **shared)
        if has_errors(campaign.problems):
            return render_template("trouble.html", problems=campaign.problems, status=200, **shared)
        return render_template("turn.html", o=overview(campaign), **shared)


@pages.get("/map.png")
def picture() -> Response:
    with reading_campaign(here()) as campaign:
        pass  # drawing is slow, and needs no lock
    return Response(
        map_of(campaign), mimetype="image/png", headers={"Cache-Control": "private, max-age=3600"}
    )


@pages.post("/run", endpoint="run")
def run_now() -> Answer:
    try:
        ran = _run()
    except MailNotFetched as refusal:
        return done("Nothing was run.", refusal.problems, unfetched="run")
    if ran.next_stage == RULINGS:
        return done(f"{ran.turn_name} waits for your rulings.", ran.new_warnings, to="rulings.page")
    text = f"{ran.turn_name} has been run."
    if ran.battles_wait:
        text = f"{ran.turn_name} has been run as far as its table battles."
    elif not (ran.turn_over or ran.over):
        text = f"{ran.turn_name} is not over yet: it now waits for its {ran.next_stage}."
    if ran.unsent and not ran.solitaire:
        text += f" The outbox still holds {counted_mail(len(ran.unsent), 'earlier mail', sealed=ran.sealed)}."
    if ran.me and request.args.get("stay"):
        return done(text, ran.new_warnings, to="mail.orders", power=ran.me)
    return done(text, ran.new_warnings)


@pages.post("/preview")
def preview() -> Answer:
    stamp = folder_stamp(root())
    ran = _run(dry_run=True)
    if not ran.preview:
        return done("The run would work. As you play, that is all that a preview tells you.")
    desk().previews[here()] = stamp, ran.preview
    return done("", to="mail.preview", offered=offered())


@pages.post("/end", endpoint="end")
def end_now() -> Answer:
    now = "now" in request.args
    try:
        end(here(), now=now, ask=remembered_password(), progress=desk().progress, position=offered())
    except MailNotFetched as refusal:
        return done("The campaign has not been ended.", refusal.problems, unfetched="end")
    return done("The campaign is over, and the final reports are written.")


@pages.post("/welcome")
def welcome() -> Answer:
    _refuse_if_stale()
    first = request.form.get("kind", "welcome") == "welcome"
    reported = report(here(), request.form.get("power") or None, welcome=first)
    text = f"Wrote {counted(len(reported.posted), 'welcome report' if first else 'report')}."
    return done(text, to="mail.reports" if "kind" in request.form else "turn.page")


@pages.post("/fetch")
def fetch() -> Answer:
    received = receive(here(), remembered_password())
    sealed = received.status.sealed
    fetched = f"Fetched {counted_mail(received.fetched, sealed=sealed)}. " if received.fetched else ""
    wrote = counted_mail(len(received.posted), "answer", sealed=sealed)
    answers = f"Wrote {wrote}." if received.posted else "Nothing new to answer."
    if received.trouble:
        return done(fetched, [received.trouble, *received.warnings])
    return done(fetched + answers, received.warnings)


@pages.post("/remind")
def chase() -> Answer:
    _refuse_if_stale()
    result = remind(here())
    wrote = (
        f"Wrote a reminder to {listed(result.reminded)}." if result.reminded else "No reminder was written."
    )
    if result.unseen:
        wrote = wrote if result.reminded else ""
        wrote += " Those who fight out of your sight have a reminder for this deadline."
    if result.before:
        wrote += f" Already reminded of this deadline, or with no address: {listed(result.before)}."
    return done(wrote.strip())


@pages.post("/send")
def send_all() -> Answer:
    _refuse_if_stale()
    sent = send(here(), remembered_password(), progress=desk().progress)
    gone, waiting = (counted_mail(number, sealed=sent.sealed) for number in (sent.sent, sent.left))
    left = f" {waiting.capitalize()} still in the outbox." if sent.left else ""
    text = f"Sent {gone}.{left}" if sent.sent or left else "Nothing was left to send."
    if sent.by_hand:
        text += f" There is no address for {listed(sent.by_hand)}: that mail is on the Reports page."
    return done(text, [*sent.refused, *filter(None, [sent.trouble])])


@pages.post("/drop")
def drop() -> Answer:
    count = add_files(here(), ((file.filename or "", file.read()) for file in request.files.getlist("mail")))
    return done(f"Put {counted(count, 'file')} in the inbox.")


@pages.post("/held")
def held() -> Answer:
    file, power = request.form["file"], request.form.get("power", "")
    if "aside" in request.form:
        set_aside(here(), offered(), file)
        return done("It is now in the folder “set aside”.")
    if not power:
        raise Refused(error("", phrased("choose the power whose orders it holds.")))
    release_held(here(), offered(), file, power)
    return done(f"It has been given to {power}.")


@pages.post("/notice")
def notice() -> Answer:
    power = request.form.get("power", "")
    notes = give_notice(here(), offered(), power, request.form["text"], request.form.getlist("question"))
    return done(f"That will be in this turn's report to {power or 'everyone'}.", notes)


@pages.post("/notice/change")
def edit_notice() -> Answer:
    text = None if "withdraw" in request.form else request.form["text"]
    notes = change_notice(here(), offered(), request.form["notice"], text)
    return done("The notice is withdrawn." if text is None else "The notice is changed.", notes)


@pages.get("/undo")
def undo_page() -> str:
    with reading_campaign(here()) as campaign:
        offer, gone = position_id(campaign.folder), bool(campaign.runs) and reports_have_gone(campaign)
        return render_template("undo.html", campaign=campaign, offer=offer, gone=gone)


@pages.post("/undo")
def take_back() -> Answer:
    undone = undo(here(), request.form.get("reason", "").strip() or None, position=offered())
    kept = undone.kept.relative_to(root()).as_posix()
    text = f"Back at {undone.turn_name}. The workbook that this replaced is kept as {kept}."
    if undone.plays:
        text += " Mail that came after the run may count too."
    elif undone.newer:
        text += f" This mail came after the run, and now counts too: {listed(undone.newer)}."
    both = [warning("", f"{conflict}.") for conflict in undone.conflicts]
    return done(f"{text} {undone.of_edits}".strip(), both)


@pages.post("/open")
def open_up() -> Answer:
    """In the program that this computer has for it."""
    match request.form["what"]:
        case "workbook":
            file = Folder.at(here()).workbook
        case "chronicle":
            file = chronicle(here(), progress=desk().progress)
        case "outbox":
            file = root() / "outbox"
        case _:
            file = root()
    if click.launch(str(file)):
        return done(f"No program opened it. You will find it at {file}")
    return {}


def _run(*, dry_run: bool = False) -> RunSummary:
    try:
        return run(
            here(),
            now="now" in request.args,
            dice="dice" in request.args,
            dry_run=dry_run,
            ask=remembered_password(),
            progress=desk().progress,
            position=offered(),
        )
    except Waiting:
        raise Refused(
            error("", "the turn is waiting for something again. The Turn page says what.")
        ) from None


def _refuse_if_stale() -> None:
    with locked_folder(here(), read_only=True, position=offered()):
        pass
