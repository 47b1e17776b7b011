import json
import re

import pytest
from playwright.sync_api import expect

import fusedb
from tests import planted
from tests.web.driving import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH; on Debian, apt-get install chromium")
expect.set_options(timeout=60_000)

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def errors():
    """What the console complained of. A test that expects a complaint takes it out."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def page(browser, api, errors):
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        context.set_default_timeout(60_000)
        context.on("console", lambda message: message.type in ("error", "warning") and errors.append(message.text))
        context.on("weberror", lambda error: errors.append(str(error.error)))
        yield context.new_page()


@pytest.fixture
def visit(page, api):
    def go(*seeds, index="planted"):
        page.goto(f"{api.link}#index={index}.duckdb" + "".join(f"&seed={seed}" for seed in seeds))
        expect(page.locator(".vocabulary .term").first).to_be_visible()

    return go


@pytest.fixture
def sets(folder):
    with fusedb.open(folder / "planted.duckdb") as index:
        yield index.sets


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def listed(page):
    expect(page.locator(".results[aria-busy=false] .facet").first).to_be_visible()
    return page.locator(".facet").first.locator(".term").all_inner_texts()


def expect_kept(page, *terms):
    """In the order in which they were kept. The page shows the newest first."""
    expect(page.locator(".kept .chip")).to_have_text(list(reversed(terms)))


def test_from_an_upload_to_an_export_with_markup_everywhere(page, api, tmp_path):
    records = [{"title": MARKUP, "text": text} for text in planted.documents(120)]
    records += [{"title": MARKUP, "text": f"We saw 🍐 {MARKUP} near the quokka in pen {n}."} for n in range(12)]
    upload = tmp_path / "<i>notes.jsonl"
    upload.write_text("".join(json.dumps(record) + "\n" for record in records))

    page.goto(api.link)
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_label("Name of the index")).to_have_value("<i>notes")
    button(page, "Build").click()
    expect(page.locator(".building li").nth(1)).to_be_visible()
    page.get_by_role("link", name="Open it").click(timeout=180_000)

    page.get_by_label("Filter the terms").fill("quokk")
    button(page, "quokka").click()
    expect(page.locator(".snippets mark").first).to_have_text("quokka")
    expect(page.locator(".snippets small").first).to_have_text(MARKUP)
    expect(page.locator(".snippets p").first).to_contain_text("We saw 🍐")

    page.get_by_label("Filter the terms").fill("pear")
    page.get_by_label("Use pear as a seed").check()
    page.get_by_label("Add a seed").fill("plu")
    page.get_by_role("option", name="plum").click()
    expect(page.locator(".summary")).to_contain_text("the 2 seeds")
    page.get_by_label("Name of the category").fill(MARKUP)
    first, second, third = listed(page)[:3]
    assert {first, second, third} <= set(planted.MEMBERS["fruit"])
    button(page, f"Accept {first}").click()
    button(page, f"Reject {second}").click()
    page.locator(".dot", has_text=third).first.locator("circle").click()
    expect(page.locator(".details")).to_contain_text("Number 3 in")
    expect(page.locator(".details .evidence li").first).to_be_visible()

    button(page, "Re-expand").click()
    expect(page.locator(".summary h2")).to_have_text(f"More for “{MARKUP}”, from 3 terms")
    assert third in listed(page)
    assert not {first, second} & set(listed(page))

    button(page, "Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="JSON").click()
    (exported,) = json.loads(download.value.path().read_text())["sets"]
    assert download.value.suggested_filename.endswith(".json")
    assert (exported["name"], [each["term"] for each in exported["terms"]]) == (MARKUP, ["pear", "plum", first])
    assert page.title() == "<i>notes · fusedb"
    expect(page.locator("#app b, #app img[src=x]")).to_have_count(0)


def test_a_build_can_be_cancelled(page, api, corpus, folder):
    page.goto(api.link)
    page.get_by_role("checkbox", name="notes.txt").check()
    button(page, "Build").click()
    button(page, "Cancel").click()
    expect(page.get_by_text("The build was cancelled")).to_be_visible()
    assert not (folder / "notes.duckdb").exists()


def test_the_keyboard_alone_is_enough(page, visit, sets):
    visit()
    page.keyboard.type("spear, plum\n")
    first, second, third = listed(page)[:3]
    for key in ("ArrowDown", "a", "r", "a", "u"):
        page.keyboard.press(key)
    expect(page.locator(".toasts")).to_have_text(f"Undid the change to “{third}”.")
    saved = sets.get(*sets.names())
    assert (saved.seeds, saved.accepted, saved.rejected) == (("pear", "plum"), (first,), (second,))

    page.keyboard.press("e")
    expect(page.locator(".summary")).to_contain_text("More for")
    best = listed(page)[0]
    page.locator(".facet .term:focus").wait_for()
    page.keyboard.press("a")
    expect_kept(page, "pear", "plum", first, best)

    page.keyboard.type("/mamb")
    expect(page.locator(".vocabulary .term")).to_have_text(["mamba"])
    page.keyboard.type("\nt")
    expect(page.locator(".seed-box .chip")).to_have_text(["pear", "plum", "mamba"])


def test_decisions_survive_a_reload_and_reach_a_second_tab(page, visit, sets):
    visit("pear")
    first, second, third = listed(page)[:3]
    button(page, f"Accept {first}").click()
    expect_kept(page, "pear", first)
    page.reload()
    expect(button(page, f"Accept {first}")).to_have_attribute("aria-pressed", "true")

    other = page.context.new_page()
    other.goto(page.url)
    button(other, f"Accept {second}").click()
    expect_kept(other, "pear", first, second)
    button(page, f"Accept {third}").click()
    for tab in (page, other):
        expect_kept(tab, "pear", first, second, third)
    assert sets.get(*sets.names()).accepted == (first, second, third)


def test_a_saved_category_can_be_opened_renamed_and_left(page, visit, sets):
    sets.add("snakes", ["cobra", "viper"])
    visit()
    button(page, "Open").click()
    button(page, "snakes").click()
    first = listed(page)[0]
    assert first in planted.MEMBERS["snake"]
    page.get_by_label("Name of the category").fill("reptiles")
    button(page, f"Accept {first}").click()
    expect_kept(page, "cobra", "viper", first)
    assert sets.names() == ("reptiles",)
    button(page, "New").click()
    expect(page.get_by_text("Start with an example")).to_be_visible()
    expect_kept(page)


def test_a_failed_save_is_shown_and_a_retry_overrules_nothing(page, visit, sets, errors):
    visit("pear")
    first, second, *rest = listed(page)
    button(page, f"Accept {first}").click()
    expect_kept(page, "pear", first)
    aside = sets.folder.rename(sets.folder.with_name("aside"))
    sets.folder.write_text("a file where the folder should be")
    button(page, "Accept the rest").click()
    expect(page.locator(".unsaved")).to_contain_text("Not saved")
    expect(page.locator(".row.failed").first).to_contain_text(second)
    expect(button(page, f"Accept {second}")).to_have_attribute("aria-pressed", "false")

    sets.folder.unlink()
    aside.rename(sets.folder)
    button(page, f"Reject {second}").click()
    button(page, "Try again").click()
    expect(page.locator(".status")).to_have_text("Saved")
    saved = sets.get(*sets.names())
    assert (second in saved.rejected, set(rest[:3]) <= set(saved.accepted)) == (True, True)
    errors[:] = [error for error in errors if "status of 500" not in error]


def test_a_variant_can_be_excluded_and_put_back(page, visit, folder, sets):
    texts = list(planted.documents(60))
    fusedb.build(
        [*texts, *(text.replace(" pear ", " pears ") for text in texts[:30])], folder / "planted.duckdb", force=True
    )
    visit()
    page.get_by_label("Filter the terms").fill("pear")
    expect(button(page, "pear")).to_have_css("font-weight", "650")
    button(page, "Variants of pear").click()
    variant = page.get_by_role("checkbox", name="pears", exact=True)
    variant.uncheck()
    expect(page.locator(".status")).to_have_text("Saved")
    assert sets.get("untitled").excluded_variants == ("pears",)
    variant.check()
    expect(page.locator(".status")).to_have_text("Saved")
    assert sets.get("untitled").excluded_variants == ()


def test_facets_have_a_column_and_a_colour_each_and_the_method_can_change(page, visit, index):
    facets = index.expand("apple").facets
    visit("apple")
    expect(page.locator(".facet h3")).to_have_text([facet.label for facet in facets])
    expect(page.locator(".dot.colour-1").first).to_be_visible()
    page.get_by_label("Method").select_option("setexpander")
    expect(page.locator(".facet .captions")).to_have_text([re.compile("Certainty")])


def test_seeds_that_are_unknown_or_share_nothing_get_the_reason(page, visit, index, errors):
    visit("cobra", "Frannce")
    button(page.locator(".message"), "France").click()
    expect(page.locator(".message p")).to_have_text(index.expand(["cobra", "France"]).reason)
    errors[:] = [error for error in errors if "status of 404" not in error]


def test_commas_part_typed_seeds_but_not_the_digits_of_a_term(page, visit, errors):
    visit()
    page.locator("#seed").fill("pear,plum, 2,4-D")
    page.keyboard.press("Enter")
    expect(page.locator(".seed-box .chip")).to_have_text(["pear", "plum", "2,4-D"])
    expect(page.locator(".message")).to_contain_text('no term "2,4-D"', ignore_case=True)
    errors[:] = [error for error in errors if "status of 404" not in error]


def test_a_packed_index_shows_contexts(page, visit, folder):
    fusedb.pack(folder / "planted.duckdb", folder / "small.duckdb")
    visit(index="small")
    page.get_by_label("Filter the terms").fill("pear")
    button(page, "pear").click()
    expect(page.locator(".details")).to_contain_text("packed without its sentences")
    expect(page.locator(".details .context").first).to_be_visible()


def test_a_narrow_window_reaches_every_pane_without_scrolling_sideways(page, visit):
    visit("apple")
    page.set_viewport_size({"width": 340, "height": 700})
    button(page, f"Accept {listed(page)[0]}").click()
    for number, pane in enumerate([".vocabulary", ".lists", ".category"]):
        page.locator(".tabs button").nth(number).click()
        expect(page.locator(pane)).to_be_visible()
        for selector in ("html", f"{pane} > .scroll"):
            assert page.locator(selector).evaluate("element => element.scrollWidth <= element.clientWidth"), selector


def test_a_narrow_window_keeps_the_lists_and_the_buttons_whole(page, api):
    page.set_viewport_size({"width": 400, "height": 720})
    seeds = [term for terms in planted.MEMBERS.values() for term in terms[:8] if term.isalpha()]
    page.goto(f"{api.link}#index=planted.duckdb&method=word2vec" + "".join(f"&seed={seed}" for seed in seeds))
    page.locator(".facet .term").first.click()
    expect(page.locator(".facet .term").first).to_be_in_viewport(ratio=1)
    assert page.locator(".results").bounding_box()["height"] > 150
    expect(page.get_by_label("Add a seed")).to_be_in_viewport(ratio=1)

    page.locator(".tabs button").first.click()
    page.get_by_label("Filter the terms").fill("texas i")
    button(page, "Texas Instruments").click()
    assert len({each.bounding_box()["y"] for each in page.locator(".details header button").all()}) == 1


def test_a_text_typed_elsewhere_stands_for_the_term_that_it_means(page, visit, sets):
    sets.add("code", ["python", "perl", "ruby", "erlang"])
    sets.reject("code", ["fortran"])
    visit("Haskell")
    button(page, "Open").click()
    button(page, "code").click()
    expect(page.locator(".row.accepted")).to_have_count(4)
    assert set(page.locator(".row.accepted .term").all_inner_texts()) == {"Python", "Perl", "Ruby", "Erlang"}
    expect(page.locator(".row.rejected .term")).to_have_text(["Fortran"])
    button(page.locator(".kept"), "python").click()
    expect(page.locator(".details h2")).to_have_text("Python")

    for action in ("Reject Python", "Accept Perl", "Accept Fortran"):
        button(page, action).click()
    expect(page.locator(".status")).to_have_text("Saved")
    saved = sets.get("code")
    assert (saved.accepted, saved.rejected) == (("ruby", "erlang", "fortran"), ("Python",))


def test_a_seed_is_not_called_missing_from_its_list(page, visit):
    visit("perl", "ruby")
    button(page, f"Accept {listed(page)[0]}").click()
    button(page.locator(".kept"), "perl").click()
    expect(page.locator(".details")).to_contain_text("A seed of")


def test_a_grown_list_stays_until_there_are_seeds_or_its_category_is_gone(page, visit, sets, errors):
    sets.add("snakes", ["cobra", "viper"])
    visit()
    button(page, "Open").click()
    button(page, "snakes").click()
    terms, address = listed(page), page.url
    button(page, "Expand").click()
    page.get_by_label("Method").select_option("word2vec")
    expect(page.locator(".facet .term")).to_have_text(terms)

    sets.rename("snakes", "reptiles")
    for tab in (page, page.context.new_page()):
        if tab is not page:
            tab.goto(address)
        expect(tab.locator(".toasts")).to_have_text("“snakes” was renamed or deleted elsewhere.")
        expect(tab.get_by_text("Start with an example")).to_be_visible()
    errors[:] = [error for error in errors if "status of 404" not in error]


def test_an_index_is_named_after_its_file_without_the_endings(page, api, folder):
    names = {"notes v1.2.txt": "notes v1.2", "2024.03.jsonl.gz": "2024.03", "Dr. Lee": "Dr. Lee", "all.zip": "all"}
    for file in names:
        (folder / file).write_text("text")
    page.goto(api.link)
    for file, name in names.items():
        page.get_by_role("checkbox", name=file).check()
        expect(page.get_by_label("Name of the index")).to_have_value(name)
        page.get_by_role("checkbox", name=file).uncheck()
