import ctypes
import gc
import mmap
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import flambeau

HAS_CUDA = any(device.id == "cuda:0" and device.available for device in flambeau.devices())


def test_the_pixels_are_those_of_the_command_that_came_with_the_package(examples):
    command = [Path(sys.executable).with_name("flambeau"), "render", examples / "tide.flame", "-o", "tide.png"]
    subprocess.run([*command, "--size", "64x48", "--quality", "30", "--seed", "1"], check=True)
    flame = flambeau.load(examples / "tide.flame")[0]
    pixels = flame.render(size=(64, 48), quality=30, seed=1)
    assert (pixels.shape, pixels.dtype, pixels.flags.writeable) == ((48, 64, 3), np.uint8, True)
    assert np.array_equal(pixels, Image.open("tide.png"))
    assert not np.array_equal(pixels, flame.render(size=(64, 48), quality=30, seed=2))
    assert flame == flambeau.load(examples / "tide.flame")[0]


def test_depths_and_alpha(flame):
    assert np.abs(flame.render(dtype=np.uint16) / 257 - flame.render()).max() <= 1
    linear = flame.render(dtype="float32", alpha=True)
    assert (linear.shape, linear.dtype) == ((40, 64, 4), np.float32)
    light = flame.render(dtype=np.float32).clip(0, 1)
    encoded = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    assert np.abs(encoded * 255 - flame.render()).mean() < 1


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"dtype": float}, ValueError, "not float64"),
        ({"size": (0, 4)}, flambeau.Error, "the size is 0x4"),
        ({"size": 64}, TypeError, "size must be a sequence"),
        ({"quality": -1}, flambeau.Error, "quality"),
        ({"seed": -1}, ValueError, "seed"),
        ({"precision": "half"}, ValueError, "precision must be one of"),
        ({"device": "abacus"}, flambeau.Error, "unknown device"),
        ({"device": 0}, TypeError, "device must be a name"),
        ({"threads": -1}, ValueError, "threads"),
        ({"progress": True}, TypeError, "progress must be a function"),
    ],
)
def test_a_bad_option_is_named(flame, options, kind, message):
    with pytest.raises(kind, match=message):
        flame.render(**options)


def test_the_cpu_keeps_no_histogram_after_a_render(flame):
    def mapped_bytes():
        return int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE

    flame.estimator.radius = 0
    flame.render(device="cpu", threads=1)
    before = mapped_bytes()
    flame.render(size=(1024, 1024), quality=0.01, device="cpu", threads=1)
    histogram_bytes = 32 * (1024 * flame.supersample) ** 2
    assert mapped_bytes() - before < 0.75 * histogram_bytes


def test_a_saved_picture_has_its_pixels_and_its_flame(flame):
    flipped = flame.render(alpha=True)[::-1]
    flambeau.save_image(flipped, "a.png", flame=flame)
    assert np.array_equal(Image.open("a.png"), flipped)
    assert flambeau.load("a.png") == [flame]
    with pytest.raises(ValueError, match="shape"):
        flambeau.save_image(flipped[..., 0], "a.png")
    with pytest.raises(flambeau.Error, match="a.jpg"):
        flambeau.save_image(flame.render(dtype=np.float32), "a.jpg")


def test_a_saved_picture_holds_credit_and_no_history(flame):
    flame.extras.elements.append('<edit nick="artist" filename="/home/artist/client/draft.flame"/>')
    flambeau.save_image(flame.render(), "a.png", flame=flame)
    assert flambeau.load("a.png")[0].extras == flambeau.Extras(attributes=[("nick", "artist")])


def test_saving_replaces_another_kind_or_more_flames_only_by_force(flame):
    pixels = flame.render()
    flambeau.save([flame, flame], "a.png")
    with pytest.raises(flambeau.Error, match=r"holds 2 flames.*force=True"):
        flambeau.save(flame, "a.png")
    with pytest.raises(flambeau.Error, match="holds flames, not a picture"):
        flambeau.save_image(pixels, "a.png")
    assert len(flambeau.load("a.png")) == 2
    flambeau.save_image(pixels, "a.png", force=True)
    flambeau.save_image(pixels[::-1], "a.png")
    with pytest.raises(flambeau.Error, match="holds a picture, not flames"):
        flambeau.save(flame, "a.png")
    assert np.array_equal(Image.open("a.png"), pixels[::-1])
    flambeau.save(flame, "a.png", force=True)
    assert flambeau.load("a.png") == [flame]


def test_a_batch_is_its_flames_pictures(examples):
    flames = [flambeau.load(path)[0] for path in sorted(examples.glob("*.flame"))]
    options = {"size": (32, 24), "quality": 10, "seed": 5, "device": "cpu"}
    assert np.array_equal(flambeau.render_many(iter(flames), **options), [each.render(**options) for each in flames])
    assert flambeau.render_many([]) == []
    with pytest.raises(TypeError, match=r"flames\[1\] must be a flambeau.Flame"):
        flambeau.render_many([flames[0], "tide.flame"])


def test_a_progressive_picture_reaches_the_rendered_one(flame):
    view = flambeau.Progressive(flame, seed=3)
    view.refine(5)
    view.refine(20)
    flame.tone.gamma = 2
    view.show(flame)
    assert view.quality == 20
    assert np.array_equal(view.picture(), flame.render(seed=3))


def test_a_histogram_counts_samples_where_they_fell():
    flame = flambeau.Flame(width=128, height=64, supersample=2)
    flame.camera.scale = 1
    flame.palette.colors = [flambeau.Color(1, 0, 0)]
    flame.xforms.append(
        flambeau.Xform(affine=flambeau.Affine(0, 0, 0, 0, 10.25, 0.25), variations=[flambeau.Variation()])
    )
    view = flambeau.Progressive(flame)
    view.refine(50)
    histogram = view.histogram()
    del view
    assert histogram.shape == (128, 256, 4)
    assert np.argwhere(histogram[..., 3]).tolist() == [[64, 148]]
    assert histogram[64, 148] == pytest.approx(np.array([1, 0, 0, 1]) * 128 * 64 * 50, rel=0.03)


def test_a_checkpoint_is_regraded(flame):
    pixels = flame.render(checkpoint="a.ckpt")
    saved = flambeau.Checkpoint(Path("a.ckpt"))
    assert np.array_equal(saved.develop(), pixels)
    saved.flame.tone.gamma = flame.tone.gamma = 2
    assert np.array_equal(saved.develop(), flame.render())


def test_a_crop_is_steered_unless_that_is_turned_off(examples):
    flame = flambeau.load(examples / "tide.flame")[0]
    keywords = {"crop": (800, 500, 64, 48), "quality": 2, "device": "cpu", "return_stats": True}
    _, steered = flame.render(**keywords)
    _, plain = flame.render(steer="off", **keywords)
    assert steered.steered
    assert not plain.steered
    assert steered.samples_plotted > 4 * plain.samples_plotted


def test_every_call_denoises_alike(flame):
    clean = flame.render(denoise=True)
    assert not np.array_equal(clean, flame.render(checkpoint="a.ckpt"))
    assert np.array_equal(flambeau.Checkpoint("a.ckpt").develop(denoise=True), clean)
    assert np.array_equal(flambeau.render_many([flame], denoise=True)[0], clean)
    view = flambeau.Progressive(flame, denoise=True)
    view.refine(flame.quality)
    assert np.array_equal(view.picture(), clean)


def test_samples_are_recolored(flame):
    flame.render(checkpoint="a.ckpt", recolorable=True)
    saved = flambeau.Checkpoint("a.ckpt")
    view = flambeau.Progressive(flame, recolorable=True)
    view.refine(flame.quality)
    assert view.is_recolorable
    before = saved.develop()
    saved.flame.palette = flame.palette = flambeau.named_palette("lagoon")
    view.show(flame)
    assert view.quality == flame.quality
    fresh = flame.render().astype(int)
    assert np.abs(saved.develop() - fresh).max() <= 2
    assert np.abs(view.picture() - fresh).max() <= 2
    assert np.abs(before - fresh).max() > 20
    with pytest.raises(flambeau.Error, match="needs a checkpoint"):
        flame.render(recolorable=True)


def test_a_palette_is_read_from_its_file():
    Path("two.map").write_text("255 0 0\n0 0 255\n")
    assert flambeau.load_palette("two.map").colors == [flambeau.Color(1, 0, 0), flambeau.Color(0, 0, 1)]
    with pytest.raises(flambeau.Error, match="dusk"):
        flambeau.load_palette("two.map", "dusk")


def test_only_cuda_keeps_a_picture_on_the_device(flame):
    with pytest.raises(flambeau.Error, match="cpu is not a CUDA device"):
        flambeau.Progressive(flame, device="cpu").picture_on_cuda()


class Tensor(ctypes.Structure):
    _fields_ = [
        ("data", ctypes.c_uint64),
        ("device", ctypes.c_int32 * 2),
        ("dimensions", ctypes.c_int32),
        ("code_and_bits", ctypes.c_uint8 * 4),
        ("shape", ctypes.POINTER(ctypes.c_int64 * 3)),
    ]


@pytest.mark.skipif(not HAS_CUDA, reason="needs a CUDA device")
def test_dlpack_gives_the_picture_and_keeps_it_alive(flame):
    view = flambeau.Progressive(flame, device="cuda")
    view.refine(2)
    expected, array = view.picture(dtype=np.float32), view.picture_on_cuda(dtype=np.float32)
    assert array.__dlpack_device__() == (2, 0)
    capsule = array.__dlpack__(stream=1)
    del view, array
    gc.collect()

    pointer_in = ctypes.PYFUNCTYPE(ctypes.POINTER(Tensor), ctypes.py_object, ctypes.c_char_p)
    tensor = pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor").contents
    assert (tuple(tensor.shape.contents), tensor.code_and_bits[:2]) == ((40, 64, 3), [2, 32])
    driver, context, found = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p(), np.empty_like(expected)
    assert driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0) == driver.cuCtxSetCurrent(context) == 0
    copy = driver.cuMemcpyAsync
    copy.argtypes = ctypes.c_void_p, ctypes.c_uint64, ctypes.c_size_t, ctypes.c_void_p
    assert copy(found.ctypes.data, tensor.data, found.nbytes, None) == driver.cuStreamSynchronize(None) == 0
    assert np.array_equal(found, expected)
