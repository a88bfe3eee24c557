"""Writes app/lessons/course/digits.json: two features of each handwritten 0 and 5.

The images are the test part of "Optical Recognition of Handwritten Digits" by E. Alpaydin and
C. Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0, as scikit-learn ships it.
Run it with the development packages installed: python scripts/make_digits.py
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_digits

TARGET = Path(__file__).parent.parent / "app" / "lessons" / "course" / "digits.json"
DIGITS = (0, 5)
DARKEST = 16

INPUTS = [
    {"en": "intensity", "zh-Hans": "密度", "zh-Hant": "密度"},
    {"en": "symmetry", "zh-Hans": "对称性", "zh-Hant": "對稱性"},
]
CREDIT = {
    "en": "Images: “Optical Recognition of Handwritten Digits” by E. Alpaydin and C. Kaynak, "
    "UCI Machine Learning Repository, CC BY 4.0. The two features are computed from them.",
    "zh-Hans": "图像来自 E. Alpaydin 与 C. Kaynak 的 Optical Recognition of Handwritten Digits"
    "（UCI 机器学习库，CC BY 4.0），两个特征由图像算出。",
    "zh-Hant": "影像來自 E. Alpaydin 與 C. Kaynak 的 Optical Recognition of Handwritten Digits"
    "（UCI 機器學習資料庫，CC BY 4.0），兩個特徵由影像算出。",
}


def digit_points() -> dict[str, Any]:
    digits = load_digits()
    chosen = np.isin(digits.target, DIGITS)
    images = digits.images[chosen]
    intensity = images.mean(axis=(1, 2))
    symmetry = -np.abs(images - images[:, ::-1]).mean(axis=(1, 2))  # against the top-bottom mirror
    return {
        "credit": CREDIT,
        "inputs": INPUTS,
        "labels": [str(digit) for digit in DIGITS],
        "X": np.column_stack((intensity, symmetry)).tolist(),
        "y": [DIGITS.index(digit) for digit in digits.target[chosen]],
        "images": [
            "".join(np.base_repr(int(pixel), DARKEST + 1) for pixel in image.flat).lower()
            for image in images
        ],
    }


if __name__ == "__main__":
    text = json.dumps(digit_points(), ensure_ascii=False, separators=(",", ":"))
    TARGET.write_text(text + "\n", encoding="utf-8")
