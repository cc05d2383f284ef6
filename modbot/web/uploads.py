"""A form's sheet, as a browser sends it."""

from datetime import datetime, timedelta

from flask import Request

from modbot.host.sheets import Upload
from parsers.errors import InputError
from parsers.text import decode


def upload_in(request: Request, now: datetime) -> Upload:
    """The page's script gives the file's age. Without it, the file is taken to be fresh."""
    file, age = request.files.get("sheet"), request.form.get("age", "")
    if file is None or not file.filename:
        raise InputError("Choose the CSV file with the form's answers.")
    saved = now - timedelta(seconds=int(age)) if age.isdecimal() and len(age) < 10 else now
    zone, skip = request.form.get("zone", ""), "skip_unknown" in request.form
    return Upload(decode(file.read()), saved, zone, skip)
