"""What is replaced, what stays, and how stand-ins agree with each other."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import agent, approval, call, run, user

import remit
from remit.redaction.redactor import Redactor

KEY = b"a key for the tests alone"
CUSTOMER = {
    "name": {"first_name": "Noor", "last_name": "Haddad"},
    "address": {"address1": "418 Juniper Street", "address2": "Suite 27", "city": "Denver", "zip": "80214"},
    "email": "noor.haddad31@example.com",
    "phone": "+1 303-555-0142",
    "dob": "1988-04-09",
    "card_number": "4242 4242 4242 4242",
}


def redact(value, **options):
    return Redactor(KEY, **options).value(value)


def beside_the_customer(text):
    return Redactor(KEY).value(text, beside=CUSTOMER)


@pytest.mark.parametrize(
    ("around", "detail", "shape"),
    [
        ("Write to {}.", "ann.o'neil+shop@mail.example.co.uk", r"[\w.'+]+@\w+\.invalid"),
        ("<{}>", "JOSÉ@EXAMPLE.COM", r"[A-Z]+@\w+\.invalid"),
        ("/users?email={}&a=1", "ann%40example.com", r"\w+%40\w+\.invalid"),
        ('["cut off\\n{}', "ann@example.com", r"\w+@\w+\.invalid"),
        ("the ssh key of {}", "ann@example.com", r"\w+@\w+\.invalid"),
        ("ssh -i key {}@build.example.com", "ann", r"[a-z]+"),
        ("Call {} today", "(303) 555-0142", r"\(\d{3}\) \d{3}-\d{4}"),
        ("Call {}.", "303.555.0142", r"\d{3}\.\d{3}\.\d{4}"),
        ("({})", "+44 20 7946 0958", r"\+44 \d\d \d{4} \d{4}"),
        ("Ring {}", "020 7946 0958", r"0\d\d \d{4} \d{4}"),
        ("My phone number is {}", "3035550142", r"\d{10}"),
        ("Card {} 12/30", "4242 4242 4242 4242", r"(\d{4} ?){4}"),
        ("Card {}, please", "378282246310005", r"\d{15}"),
        ("Pay {} now", "GB82 WEST 1234 5698 7654 32", r"GB\d\d WEST [\d ]+"),
        ("SSN {}", "536-90-4399", r"\d{3}-\d\d-\d{4}"),
        ("Send it to {}, Denver", "418 North Juniper St", r"\d{3} North \w+ St"),
        ("It is at {}", "12 5th Avenue, Apt 4B", r"\d\d \w+ Avenue, Apt \d[A-Z]"),
        ("My zip code is {}.", "80214", r"\d{5}"),
        ("Postcode: {}", "SW1A 2AA", r"[A-Z]{2}\d[A-Z] \d[A-Z]{2}"),
        ("Hello, my name is {}.", "Noor Haddad", r"[A-Z]\w+ [A-Z]\w+"),
        ("My user ID is {}.", "noor_haddad_4516", r"[a-z]+_[a-z]+_\d{4}"),
        ("- **Last name:** {}\n", "Haddad", r"[A-Z]\w+"),
        ("{{'first_name': '{}', 'tier': 'gold'}}", "Noor", r"[A-Z]\w+"),
        ("<lastName>{}</lastName>", "Haddad", r"[A-Z]\w+"),
        ("cat /home/{}/notes.txt", "noor", r"[a-z]+"),
        ("projects/-Users-{}-shop/log", "noor", r"[a-z]+"),
        ("C:\\Users\\{}\\notes.txt", "noor", r"[a-z]+"),
        ("export DB_PASSWORD={}", "swordfish", r"redacted_[a-z]+"),
    ],
)
def test_a_detail_in_prose_keeps_its_shape(around, detail, shape):
    before, after = around.format("\0").split("\0")
    redacted = redact(before + detail + after)
    assert detail not in redacted
    assert re.fullmatch(re.escape(before) + shape + re.escape(after), redacted)


@pytest.mark.parametrize(
    "value",
    [
        "Order #W2378156 has item 6992792935 at $1,249.50, and ships on 2030-01-02 10:30.",
        "It took 1767225600000 ms, scored 0.4242424242424242 and ran on 192.168.100.200.",
        "Date: Mon, 2 Jan 15:04:05 2006 -0700",
        "git clone git@example.com:team/repo.git; npm i react@18.2.0; open logo@2x.png",
        "def f():\n    pass\n@app.route('/home/')",
        "There are 3 ways down the road, and suite 2 passes.",
        {"name": "Desk Lamp", "product_name": "Lamp", "ip_address": "10.0.0.1", "address": "0x7ffe", "token": "the"},
        {"restaurant": {"name": "Blue Door"}, "has_phone": "true", "first_name": "", "max_tokens": 123456789},
    ],
)
def test_what_only_resembles_a_detail_stays(value):
    assert redact(value) == value


@pytest.mark.parametrize(
    ("record", "detail"),
    [
        ({"firstName": "Will"}, "Will"),
        ({"passengers": [{"name": "Noor Haddad"}]}, "Haddad"),
        ({"name": "Noor", "email": None}, "Noor"),
        ({"Customer Name": "山田太郎", "note": "山田太郎様へ"}, "山田"),
        ({"user_id": "noor_haddad_4516"}, "haddad"),
        ({"recipient": "Noor Haddad"}, "Noor"),
        ({"shipping_address": {"line1": "Hauptstraße 5"}}, "Haupt"),
        ({"address": "418 Juniper Street, Denver, CO 80214"}, "80214"),
        ({"phone": 3035550142}, "0142"),
        ({"phone": 3035550142.0}, "0142"),
        ({"phone": "\uff10\uff13-\uff15\uff15\uff15\uff15-\uff11\uff14\uff12\uff17"}, "\uff11\uff14"),
        ({"phone": "ask for Noor on 303-555-0142", "first_name": "Noor"}, "Noor"),
        ({"address": "Rose Cottage, 12 High Street, Bath"}, "Rose"),
        ({"address": "Hauptstraße 5, 10115 Berlin"}, "10115"),
        ({"cvv": 737}, "737"),
        ({"password": "postgres"}, "postgres"),
        ({"password": ["postgres"]}, "postgres"),
        ({"cvv": [{"issued": True}, [731]]}, "731"),
        ({"ann@example.com": {"tier": "gold"}}, "ann@"),
        ({"body": json.dumps({"user": {"name": "José"}})}, "Jos"),
    ],
)
@pytest.mark.parametrize("written", [lambda record: record, json.dumps], ids=["object", "text"])
def test_a_field_shows_a_detail(record, detail, written):
    redacted = redact(written(record))
    assert detail not in json.dumps(json.loads(redacted) if isinstance(redacted, str) else redacted, ensure_ascii=False)


def test_every_mention_agrees_with_the_record():
    new = redact(CUSTOMER)
    first, last = new["name"].values()
    number, street, _ = new["address"]["address1"].split()
    assert new["email"].startswith(f"{first}.{last}".lower())
    assert new["address"]["city"] == "Denver"
    mentions = {
        "Thanks, Noor!": f"Thanks, {first}!",
        "HADDAD/NOOR": f"{last}/{first}".upper(),
        "418 juniper st.": f"{number} {street.lower()} st.",
        "on Juniper Street in\n80214": f"on {street} Street in\n{new['address']['zip']}",
        "dial 3035550142": "dial " + new["phone"][3:].replace("-", ""),
        "the card ending in 4242": f"the card ending in {new['card_number'][-4:]}",
        "the phone ending in 0142": f"the phone ending in {new['phone'][-4:]}",
        "born 04/09/1988": "born {1}/{2}/{0}".format(*new["dob"].split("-")),
    }
    assert {text: beside_the_customer(text) for text in mentions} == mentions
    assert re.fullmatch(rf"{first}_{last}_(?!4516)\d{{4}}".lower(), beside_the_customer("noor_haddad_4516"))
    assert re.fullmatch(r"(?!April 9th)[A-Z]\w+ \d+\w\w, 1988", beside_the_customer("April 9th, 1988"))


def test_accents_do_not_hide_a_name():
    mentions = Redactor(KEY).value("José, Jose\u0301, JOSE, jose", beside={"first_name": "José"})
    assert len(set(mentions.lower().split(", ")) - {"jose"}) == 1
    assert "jos" not in mentions.lower()


def test_a_known_number_is_not_replaced_in_an_amount_or_an_identifier():
    text = "$80214, 80214.50, O-80214 and #4242"
    assert beside_the_customer(text) == text


def test_a_name_that_is_a_word_is_replaced_only_as_a_name():
    people = [{"first_name": "Will", "last_name": "Brown"}, {"first_name": "May"}, {"first_name": "Mia"}]
    words = "Will it come? The brown one will fly to MIA on May 3."
    assert Redactor(KEY).value(words, beside=people) == words
    assert not re.search("(?i)will|brown|may", Redactor(KEY).value("Hi May. Will Brown, Mr. Brown", beside=people))


def test_json_text_keeps_its_layout_and_its_numbers():
    redacted = redact('{ "total":1.50,\n  "zip" : 80214, "note": "for\\nann@example.com" }')
    assert re.fullmatch(r'\{ "total":1\.50,\n  "zip" : (?!80214)\d{5}, "note": "for\\n\w+@\w+\.invalid" }', redacted)


def test_stand_ins_depend_on_the_key_alone():
    assert redact(CUSTOMER) == redact([{"first_name": "Ann"}, CUSTOMER])[1]
    others = [Redactor(b"another key, just as long").value(CUSTOMER), Redactor().value(CUSTOMER)]
    assert len({each["email"] for each in [redact(CUSTOMER), Redactor().value(CUSTOMER), *others]}) == 4


def test_no_two_numbers_share_a_stand_in():
    redactor = Redactor(KEY)
    assert len({redactor.value({"zip": number})["zip"] for number in range(1000, 3000)}) == 2000


def test_a_short_key_is_refused():
    with pytest.raises(remit.InputError, match="could be guessed"):
        Redactor(b"secret")


def test_values_and_domains_can_be_kept():
    kept, staff = redact(["Help@example.com", "ann@eu.example.org"], keep=["help@example.com", "@example.org"])
    assert kept == "Help@example.com"
    assert re.fullmatch(r"(?!ann)\w+@eu\.example\.org", staff)


def test_more_fields_can_be_named():
    record, text = redact([{"loyaltyId": "LX-4471"}, "Yours is LX-4471."], fields=["loyalty_id"])
    assert text == f"Yours is {record['loyaltyId']}." != "Yours is LX-4471."


@pytest.mark.parametrize("held", [["HIV"], {"status": "HIV", "age": 47}, [{"past": {"notes": [None, "HIV"]}}, 47]])
@pytest.mark.parametrize("written", [lambda record: record, json.dumps], ids=["object", "text"])
def test_all_that_lies_within_a_named_field_is_replaced_and_nothing_after_it(held, written):
    redacted = redact(written({"medical": held, "plan": ["[gold}"]}), fields=["medical"])
    record = json.loads(redacted) if isinstance(redacted, str) else redacted
    assert not re.search(r"\b(HIV|47)\b", json.dumps(record["medical"]))
    assert record["plan"] == ["[gold}"]


def test_every_part_of_a_run_is_redacted_and_the_original_is_not():
    mail = "ann@example.com"
    retrieval = {"kind": "retrieval", "query": mail, "documents": [{"id": mail, "text": mail}]}
    events = [
        user(mail),
        approval(mail, by=mail),
        call("send", id=mail, to=mail, result=[mail]),
        retrieval,
        agent(mail),
    ]
    fields = {"id": mail, "crash": mail, "tools": {"send": mail}, "gaps": [{"reason": mail}]}
    [original] = remit.read(run(*events, **fields))
    written = repr(original)
    redacted = Redactor(KEY).run(original)
    assert repr(redacted) == written.replace(mail, redact(mail))
    assert repr(original) == written


PIECES = [*re.findall(r'"[^"]+"', json.dumps(CUSTOMER)), "Noor", "4242", "1988-04-09", "@", "+", "\\", " ", "٤٢", "²"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)
KEYS = st.sampled_from([*CUSTOMER, "first_name", "zip", "password"]) | TEXTS
VALUES = st.recursive(
    TEXTS | st.integers() | st.floats(-1e30, 1e30) | st.none(),
    lambda each: st.lists(each) | st.dictionaries(KEYS, each),
)


def outline(value):
    if isinstance(value, dict | list):
        return [outline(each) for each in (value.values() if isinstance(value, dict) else value)]
    return value is None


@given(VALUES)
def test_any_value_keeps_its_outline_as_an_object_and_as_text(value):
    redacted, text = redact([value, json.dumps([value]), CUSTOMER])[:2]
    assert outline(redacted) == outline(value)
    assert len(json.loads(text)) == 1
    assert "haddad31@example.com" not in repr(redacted) + text


@pytest.mark.parametrize(
    "table",
    [
        "id,name,email,plan\n7,Tom Hardy,t@example.com,Gold\n",
        'Found 1 row:\r\n"Customer Name";Plan\r\n"Tom Hardy";Gold\r\n',
        "first_name\tlast_name\tplan\nTom\tHardy\tGold",
        "| Patient | Plan |\n|---|---|\n| Tom Hardy | Gold |\n",
        " id | full_name | plan\n----+-----------+-----\n  7 | Tom Hardy | Gold\n(1 row)",
        "sku,name\n1,Gold\n\nguardian,plan\nTom Hardy,Gold\n",
    ],
)
def test_the_columns_of_a_table_are_fields(table):
    redacted = Redactor().value({"result": table, "reply": "Thanks, Mr Hardy."})
    assert "Hardy" not in str(redacted)
    assert redacted["result"].count("Gold") == table.count("Gold")
