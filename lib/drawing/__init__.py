"""Pictures. matplotlib draws what stays still, once; the marks that move are redrawn as SVG."""
