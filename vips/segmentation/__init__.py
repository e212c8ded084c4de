"""VIPS: vision-based page segmentation (Cai, Yu, Wen and Ma, 2003)."""
