"""The controls that follow from the settings' declarations."""

from actions import click, picture, save, type_in


def test_a_setting_without_a_control_of_its_own_can_be_edited(page, studio):
    picture(page)
    click(page, "Camera")
    type_in(page, "Pitch", 90)
    page.get_by_text("More settings").click()
    type_in(page, "fuse", 40)
    page.get_by_label("interpolation", exact=True).last.select_option("smooth")
    save(page)
    saved = (studio.folder / "one.flame").read_text()
    assert all(text in saved for text in ('cam_pitch="1.5707963', 'fuse="40"', 'interpolation="smooth"'))
