"""Names, PINs and birth dates that a conversation asks for or introduces are replaced wherever they recur."""

import pytest

from remit.redaction.redactor import Redactor


def redacted(*texts):
    """The agent speaks first."""
    messages = [{"role": ("assistant", "user")[at % 2], "content": text} for at, text in enumerate(texts)]
    return [message["content"] for message in Redactor(b"k" * 16).value(messages)]


@pytest.mark.parametrize(
    ("question", "answer", "detail"),
    [
        ("May I have your name?", "§", "Ben"),
        ("Who am I speaking with?", "§", "ottoline"),
        ("Your full name, please.", "Why? Fine, it's §.", "Will Young"),
        ("What is the patient's name?", "§, and it is urgent", "Zoë O'Hara-Lind"),
        ("What is your mother's maiden name?", "§", "Okafor"),
        ("How can I help?", "Hi, this is §. I lost my card.", "Ada Park"),
        ("How can I help?", "hello i'm § and i need a taxi", "priya"),
        ("How can I help?", "§ here, about my order", "Ines Duarte"),
        ("How can I help?", "Book a table under §", "Haruki"),
        ("How can I help?", "I would like to see Dr. §", "Lindqvist"),
        ("How can I help?", "my PIN is §", "4821"),
        ("And your PIN?", "Sure, §", "0937"),
        ("What is your date of birth?", "§", "14/02/1987"),
        ("What is your date of birth?", "It's §", "31/02/1987"),
        ("When were you born?", "§", "3 March 79"),
        ("How can I help?", "I was born on § in Leeds", "March 3rd, 1979"),
    ],
)
def test_a_detail_has_one_stand_in_wherever_it_recurs(question, answer, detail):
    asked, answered, repeated = redacted(question, answer.replace("§", detail), f"{detail}, thank you.")
    stand_in = repeated.removesuffix(", thank you.")
    assert stand_in != detail
    assert (asked, answered) == (question, answer.replace("§", stand_in))


@pytest.mark.parametrize("name", ["Odile R. Marchetti", "Odile Marchetti, MD", "Odile R. Marchetti, D.D.S."])
def test_initials_and_degrees_are_replaced_alike_in_a_field_and_in_prose(name):
    copy = Redactor(b"k" * 16).value({"doctor_name": name, "note": f"Shall I book {name} for you?"})
    assert "Odile" not in copy["note"]
    assert copy["note"] == f"Shall I book {copy['doctor_name']} for you?"


def test_an_abbreviation_in_a_name_stays_so_that_its_full_stop_ends_no_sentence():
    copy = Redactor(b"k" * 16).value({"doctor_name": "Odile Marchetti Inc", "note": "Is Odile Marchetti Inc. near?"})
    assert "Odile" not in copy["note"]
    assert copy["note"].endswith(" Inc. near?")


@pytest.mark.parametrize(
    "texts",
    [
        ("May I have your name?", "Why do you need that?"),
        ("Please confirm the passenger's name.", "Confirmed."),
        ("What is your name, and when do you come?", "May 11th"),
        ("What is the name of the hotel?", "Seaview"),
        ("How can I help?", "Hi, I'm looking for a room. This is urgent, and I am Not happy."),
        ("How can I help?", "This is JSON, and the file name is Makefile."),
        ("What is your PIN?", "I forgot it. They took $2500 from account 55501234."),
        ("When do you leave?", "14/02/2027"),
    ],
)
def test_other_answers_stay(texts):
    assert redacted(*texts) == list(texts)


def test_a_name_that_is_a_word_stays_where_it_is_one():
    _, name, later = redacted("Your name, please?", "Will", "Will you wait? I will check, Will.")
    assert later == f"Will you wait? I will check, {name}."
    assert name != "Will"


def test_a_pin_may_come_later_and_in_two_guesses():
    *_, last = redacted(
        "Your PIN, please?", "I forget.", "Where do you live?", "Wait, it was 5512 or 8830. I lost $1200."
    )
    assert "5512" not in last and "8830" not in last and last.endswith("I lost $1200.")
