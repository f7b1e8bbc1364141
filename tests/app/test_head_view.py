import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from articulens.head.outline import fit_outline, modelled_outline
from articulens.views.head import HeadStyle, HeadView, paint_head
from articulens.views.head.canvas import fitted
from cgmr_core.articulation import pose
from cgmr_core.channels import CHANNELS, COILS
from cgmr_core.errors import InputError
from cgmr_core.phones import PHONES

SIZE = 450
AREA = QRectF(0, 0, SIZE, SIZE)


def pixels(draw):
    image = QImage(SIZE, SIZE, QImage.Format.Format_RGBX8888)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        draw(painter)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def painted(phone, **options):
    return pixels(lambda painter: paint_head(painter, AREA, modelled_outline(), CHANNELS, pose(phone), **options))


def shown_by(view):
    return pixels(lambda painter: painter.drawPixmap(0, 0, view.grab()))


def region(picture, left, bottom, right, top):
    box = fitted(AREA, facing_left=False).mapRect(QRectF(left, bottom, right - left, top - bottom)).toRect()
    return picture[box.top() : box.bottom(), box.left() : box.right()]


def has(picture, colour):
    return (np.abs(picture - QColor(colour).getRgb()[:3]).max(axis=-1) < 25).any()


def differs(first, second):
    """The share of pixels that differ visibly, leaving out the rounded corners."""
    return (np.abs(first - second)[15:-15, 15:-15].max(axis=-1) > 60).mean()


@pytest.fixture
def view(qtbot):
    widget = HeadView()
    qtbot.addWidget(widget)
    widget.resize(SIZE, SIZE)
    return widget


def test_the_widget_keeps_up_with_its_pose_style_and_outline(view):
    assert view.accessibleName()
    assert differs(shown_by(view), painted("SIL")) < 0.001
    style = HeadStyle(dark=True, labels=True, accent="#0072b2")
    view.set_style(style)
    view.set_pose(pose("K"), voicing=1, ghost=pose("T"))
    assert differs(shown_by(view), painted("K", voicing=1, ghost=pose("T"), style=style)) < 0.001

    measured = np.array([pose(phone)[:12] for phone in PHONES]) * 1.2
    outline = fit_outline(COILS, measured)
    view.set_outline(outline, COILS)
    view.set_pose(measured[3])
    expected = pixels(lambda painter: paint_head(painter, AREA, outline, COILS, measured[3], style=style))
    assert differs(shown_by(view), expected) < 0.001


@pytest.mark.usefixtures("qapp")
class TestPicture:
    def test_voicing_shows_at_the_larynx(self):
        signal, larynx = HeadStyle().inks.signal, (-76, -78, -56, -62)
        assert has(region(painted("Z", voicing=1), *larynx), signal)
        assert not has(painted("S", voicing=0), signal)
        assert not has(painted("S", voicing=np.nan), signal)

    def test_air_leaves_by_the_nose_only_for_nasals(self):
        for phone in ("M", "B", "AA", "SIL"):
            assert has(region(painted(phone), -60, 30, 10, 50), HeadStyle().inks.signal) == (phone == "M")

    def test_air_leaves_by_the_lips_only_while_a_hiss_is_heard_and_the_mouth_is_open(self):
        def blows(phone, frication):
            return has(region(painted(phone, frication=frication), 20, -20, 36, 10), HeadStyle().inks.signal)

        assert all(blows(phone, 1) for phone in ("F", "TH", "S", "SH"))
        assert not any(blows(*case) for case in (("S", 0), ("S", np.nan), ("T", 1), ("P", 1)))

    def test_the_part_that_differs_is_ringed(self):
        ring = HeadStyle().inks.difference
        assert has(region(painted("T", ghost=pose("K")), -62, 0, -38, 26), ring)
        assert not has(painted("T", ghost=pose("K"), style=HeadStyle(highlight=False)), ring)
        assert not has(painted("T", ghost=pose("D")), ring)
        assert has(region(painted("T", part="lower_lip"), 0, -25, 22, -5), ring)

    def test_facing_left_mirrors_the_head_but_not_its_labels(self):
        for labels in (False, True):
            right, left = (painted("S", style=HeadStyle(labels=labels, facing_left=way)) for way in (False, True))
            assert (differs(right, left[:, ::-1]) > 0.005) == labels

    def test_svg_is_the_same_picture_in_vectors(self, tmp_path):
        svg = QSvgGenerator()
        svg.setFileName(str(tmp_path / "head.svg"))
        svg.setSize(QSize(SIZE, SIZE))
        svg.setViewBox(AREA)
        with QPainter(svg) as painter:
            paint_head(painter, AREA, modelled_outline(), CHANNELS, pose("N"), voicing=1)
        assert "<image" not in (tmp_path / "head.svg").read_text()
        assert differs(pixels(QSvgRenderer(str(tmp_path / "head.svg")).render), painted("N", voicing=1)) < 0.002


def test_bad_poses_are_named(view):
    with pytest.raises(InputError, match="16 channels"):
        view.set_pose(np.zeros(12))
    with pytest.raises(InputError, match="elbow"):
        view.set_pose(None, part="elbow")
