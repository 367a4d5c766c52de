//! The names in an SVG that can change how it is drawn.

use std::collections::HashSet;
use std::sync::LazyLock;

type NameSet = LazyLock<HashSet<&'static str>>;

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub static ELEMENTS: NameSet = LazyLock::new(|| {
    "a circle clipPath defs ellipse feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix \
     feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR \
     feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight \
     feTile feTurbulence filter g image line linearGradient marker mask path pattern polygon polyline \
     radialGradient rect stop svg switch symbol text use"
        .split(' ')
        .collect()
});

pub const SHAPES: [&str; 7] = ["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"];
pub const CONTAINERS: [&str; 5] = ["a", "g", "svg", "switch", "use"];
/// Drawn only where something refers to them.
pub const DEFINITIONS: [&str; 9] =
    ["clipPath", "defs", "filter", "linearGradient", "marker", "mask", "pattern", "radialGradient", "symbol"];

/// What a filter's steps can take in, beside each other's results.
pub const FILTER_INPUTS: [&str; 6] =
    ["BackgroundAlpha", "BackgroundImage", "FillPaint", "SourceAlpha", "SourceGraphic", "StrokePaint"];

/// The [`ATTRIBUTES`] that a style sheet can set on a shape.
pub const GEOMETRY: [&str; 9] = ["cx", "cy", "height", "r", "rx", "ry", "width", "x", "y"];

/// Those that are no properties, but for `id` and `href`.
pub static ATTRIBUTES: NameSet = LazyLock::new(|| {
    "amplitude azimuth baseFrequency bias clipPathUnits cx cy d data-overhang diffuseConstant divisor dx dy edgeMode \
     elevation exponent filterUnits fr fx fy gradientTransform gradientUnits height in in2 intercept k1 k2 k3 k4 \
     kernelMatrix kernelUnitLength limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits \
     maskUnits mode numOctaves offset operator order orient pathLength patternContentUnits patternTransform \
     patternUnits points pointsAtX pointsAtY pointsAtZ preserveAlpha preserveAspectRatio primitiveUnits r radius \
     refX refY requiredExtensions requiredFeatures result rx ry scale seed slope specularConstant \
     specularExponent spreadMethod stdDeviation stitchTiles surfaceScale systemLanguage tableValues targetX \
     targetY transform-box type values viewBox width x x1 x2 xChannelSelector y y1 y2 yChannelSelector z"
        .split(' ')
        .collect()
});

/// Those that can be attributes or styles, but for [`COLORS`].
pub static PROPERTIES: NameSet = LazyLock::new(|| {
    "clip-path clip-rule color-interpolation color-interpolation-filters display fill-opacity fill-rule filter \
     flood-opacity font-size image-rendering marker-end marker-mid marker-start mask mask-type opacity overflow \
     paint-order shape-rendering stop-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin \
     stroke-miterlimit stroke-opacity stroke-width transform transform-origin vector-effect visibility"
        .split(' ')
        .collect()
});

pub const COLORS: [&str; 7] =
    ["background-color", "color", "fill", "flood-color", "lighting-color", "stop-color", "stroke"];

/// The renderer reads all their values only from a style.
pub const STYLES: [&str; 3] = ["image-rendering", "isolation", "mix-blend-mode"];
