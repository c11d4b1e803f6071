import pytest
from playwright.sync_api import expect

from tests.browser.forms import assert_fit_for_all, dialog_of, press
from tests.support.pages import PLAIN_HOST, sit_down


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [{"id": "main", "betting_seconds": 3600}]})


def account_of(phone, server, name):
    site = f"http://{PLAIN_HOST}:{server.port}"
    page = phone(f"{site}/tables/main")
    sit_down(page, name)
    page.goto(f"{site}/account")
    expect_signed_in(page, name)
    return page


def sign_in(page, login, password):
    page.get_by_label("Login", exact=True).fill(login)
    page.get_by_label("Password", exact=True).fill(password)
    page.keyboard.press("Enter")


def expect_signed_in(page, name):
    expect(page.get_by_role("heading", name=f"{name} #")).to_be_visible()


def test_a_guest_adds_a_login_signs_in_elsewhere_and_deletes_the_account(server, phone, desktop):
    page = account_of(phone, server, "Ada")
    assert_fit_for_all(page)
    page.get_by_label("Type it again").fill("nine beats eigth")
    sign_in(page, "Ada.L", "nine beats eight")
    expect(page.get_by_role("alert")).to_contain_text("The two passwords differ.")
    page.get_by_label("Show what I type").check()
    expect(page.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    press(page, "Add login")
    expect(page.get_by_text("Sign in as ada.l on any device.")).to_be_visible()

    laptop = desktop(page.url)
    sign_in(laptop, "ada.l", "eight beats nine")
    expect(laptop.get_by_role("alert")).to_have_text("That login and password do not match.")
    assert_fit_for_all(laptop)
    sign_in(laptop, "ada.l", "nine beats eight")
    expect_signed_in(laptop, "Ada")
    assert_fit_for_all(laptop)
    press(laptop, "Change password")
    laptop.get_by_label("Current password").fill("nine beats eight")
    laptop.get_by_label("New password").fill("a natural nine")
    laptop.get_by_label("Type it again").fill("a natural nine")
    press(laptop, "Save")
    expect(dialog_of(laptop)).to_be_hidden()
    page.reload()
    sign_in(page, "ada.l", "a natural nine")

    press(page, "Delete account")
    press(dialog_of(page), "Delete account")
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
    laptop.reload()
    expect(laptop.get_by_role("heading", name="Sign in")).to_be_visible()


def test_tabs_that_were_opened_before_a_player_sat_down_become_that_player(server, phone):
    first = phone(f"{server.url}/tables/main")
    second, account = first.context.new_page(), first.context.new_page()
    second.goto(first.url)
    account.goto(f"{server.url}/account")
    expect(second.get_by_role("button", name="Sit down")).to_be_visible()
    expect(account.get_by_role("heading", name="Sign in")).to_be_visible()
    sit_down(first, "Di")
    cookies = first.context.cookies()
    sit_down(second, "Ed")
    sign_in(account, "someone", "a long password")
    expect_signed_in(account, "Di")
    assert first.context.cookies() == cookies


def test_a_guest_moves_by_a_link_makes_a_bot_token_and_signs_out_everywhere(server, phone):
    page = account_of(phone, server, "Bo")
    press(page, "Use another device")
    link = page.get_by_role("textbox", name="One-use link").input_value()
    expect(page.get_by_role("img", name=link)).to_be_visible()
    assert_fit_for_all(page)
    press(dialog_of(page), "Close")

    other = account_of(phone, server, "Cy")
    other.goto(link)
    expect(other.get_by_text("Cy has no login, so those chips will be lost")).to_be_visible()
    assert_fit_for_all(other)
    press(other, "Continue on this device")
    expect_signed_in(other, "Bo")
    other.goto(link)
    press(other, "Continue on this device")
    expect(other.get_by_role("alert")).to_have_text("That link has been used or has expired.")

    press(page, "Make a token")
    page.get_by_label("The bot's name").fill("Martingale")
    page.keyboard.press("Enter")
    bot = {"Authorization": f"Bearer {page.get_by_role('textbox', name='Token').input_value()}"}
    assert server.get("/api/me", headers=bot).json()["name"] == "Bo"
    press(dialog_of(page), "Close")
    press(page, "Revoke Martingale")
    expect(page.get_by_text("Martingale")).to_be_hidden()
    assert server.get("/api/me", headers=bot).status_code == 401

    press(page, "Sign out everywhere")
    assert_fit_for_all(page)
    press(dialog_of(page), "Sign out everywhere")
    expect(page.get_by_text("Every other device")).to_be_visible()
    other.goto(page.url)
    expect(other.get_by_role("heading", name="Sign in")).to_be_visible()
    page.reload()
    expect_signed_in(page, "Bo")
