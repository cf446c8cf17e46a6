<!-- Included by every picture. Pure magenta, however shaded, becomes the seat's colour. Units face right. -->
<defs xmlns="http://www.w3.org/2000/svg">
  <style>
    .light, .steel, .dark, .tyre, .team, .glass, .amber, .ember, .rust { stroke: #10141a; stroke-width: 1; stroke-linejoin: round }
    .light { fill: #d3d9dd } .steel { fill: #8f9aa5 } .dark { fill: #505a67 } .tyre { fill: #20242a } .rust { fill: #a4643a }
    .team { fill: #f0f } .glass { fill: url(#glass) } .amber { fill: #f2b134 } .ember { fill: url(#ember) }
    .hole { fill: #12161c } .paint { fill: #f0f } .white { fill: #eef2f4 } .lamp { fill: #fff1b8 } .lit { fill: #8be9ff }
    .seam { fill: none; stroke: #000; stroke-opacity: .38; stroke-width: 1 }
    .vent { fill: none; stroke: #12161c; stroke-opacity: .8; stroke-dasharray: 1.8 1.8; stroke-dashoffset: 0 }
    .panes { fill: none; stroke: #9deeff; stroke-dasharray: 7 4 }
    .tread { fill: none; stroke: #626a74; stroke-dasharray: 2.4 2.4 }
    .pipe { fill: none; stroke-linecap: round; stroke-linejoin: round }
    .pad { fill: url(#paving); stroke: #383a3a; stroke-width: 2.5; filter: url(#pad) }
    .low { filter: url(#low) } .mid { filter: url(#mid) } .tall { filter: url(#tall) } .worn { filter: url(#worn) }
    .symbol { fill: none; stroke: #fff; stroke-width: 5; stroke-linecap: round; stroke-linejoin: round }
    .icon { fill: #f0f; stroke-width: 6; stroke-linejoin: round; paint-order: stroke }
  </style>

  <radialGradient id="glass" cx=".36" cy=".3" r=".8">
    <stop stop-color="#e6ffff"/><stop offset=".3" stop-color="#56cfee"/><stop offset="1" stop-color="#0b3a58"/>
  </radialGradient>
  <radialGradient id="ember"><stop stop-color="#fff2b0"/><stop offset=".5" stop-color="#ffa12b"/><stop offset="1" stop-color="#b8400e"/></radialGradient>
  <radialGradient id="shine" cx=".33" cy=".28" r=".85">
    <stop stop-color="#fff" stop-opacity=".6"/><stop offset=".35" stop-color="#fff" stop-opacity="0"/>
    <stop offset=".4" stop-opacity="0"/><stop offset="1" stop-color="#050a18" stop-opacity=".7"/>
  </radialGradient>
  <!-- Shades a vault or a pipe that runs down the picture. -->
  <linearGradient id="vault">
    <stop stop-opacity=".2"/><stop offset=".1" stop-opacity="0"/><stop offset=".11" stop-color="#fff" stop-opacity="0"/>
    <stop offset=".28" stop-color="#fff" stop-opacity=".4"/><stop offset=".5" stop-color="#fff" stop-opacity="0"/>
    <stop offset=".51" stop-opacity="0"/><stop offset="1" stop-color="#050a18" stop-opacity=".6"/>
  </linearGradient>
  <linearGradient id="vault_across" href="#vault" x2="0" y2="1"/>
  <radialGradient id="glow">
    <stop stop-color="#fff"/><stop offset=".3" stop-color="#fff" stop-opacity=".5"/><stop offset=".65" stop-color="#fff" stop-opacity=".13"/>
    <stop offset="1" stop-color="#fff" stop-opacity="0"/>
  </radialGradient>
  <pattern id="hazard" width="10" height="10" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <path d="M0 0h10v10H0z" fill="#1c1f24"/><path d="M0 0h5v10H0z" fill="#f2b134"/>
  </pattern>
  <pattern id="paving" width="64" height="64" patternUnits="userSpaceOnUse">
    <path d="M0 0h64v64H0z" fill="#7b7d7a"/><path d="M0 0h32v32H0zM32 32h32v32H32z" fill="#757774"/>
    <path d="M.5 0v64M32.5 0v64M0 .5h64M0 32.5h64" stroke="#5c5e5d"/>
  </pattern>

  <!-- Machines turn, so their light is not painted: the game lights them by their relief (see relief.css). -->
  <filter id="crevices" x="-100%" y="-100%" width="300%" height="300%" color-interpolation-filters="sRGB">
    <feGaussianBlur in="SourceAlpha" stdDeviation="1.1"/><feComponentTransfer><feFuncA type="linear" slope=".6"/></feComponentTransfer>
    <feComposite in="SourceGraphic"/>
  </filter>
  <filter id="bevel" x="-100%" y="-100%" width="300%" height="300%">
    <feGaussianBlur in="SourceAlpha" stdDeviation="1.1"/><feComponentTransfer><feFuncA type="table" tableValues="0 0 .03 .12 .2"/></feComponentTransfer>
  </filter>
  <filter id="dome" x="-100%" y="-100%" width="300%" height="300%">
    <feGaussianBlur in="SourceAlpha" stdDeviation="3"/><feComponentTransfer><feFuncA type="table" tableValues="0 .02 .2 .34 .44"/></feComponentTransfer>
  </filter>

  <!-- Buildings are lit from the top left. Each of these takes a roof, hangs walls of 6, 14 or 26 units under it and casts their shadow. -->
  <filter id="low" x="-50%" y="-50%" width="300%" height="400%" color-interpolation-filters="sRGB">
    <feMorphology in="SourceGraphic" operator="dilate" radius=".01 3"/><feOffset dy="3" result="block"/>
    <feMorphology operator="dilate" radius="1.8 .01"/><feGaussianBlur stdDeviation="1.8"/><feOffset dx="2.1" dy="2.2"/>
    <feColorMatrix values="0 0 0 0 .02  0 0 0 0 .03  0 0 0 0 .07  0 0 0 .55 0" result="shadow"/>
    <feGaussianBlur in="block" stdDeviation="6 2"/><feOffset dx="-7" dy="-2"/>
    <feColorMatrix values="0 0 0 .33 .27  0 0 0 .33 .29  0 0 0 .31 .35  0 0 0 0 1"/>
    <feComposite in2="block" operator="arithmetic" k1="1" result="wall"/>
    <feMorphology in="block" operator="dilate" radius=".6"/><feColorMatrix values="0 0 0 0 .06  0 0 0 0 .08  0 0 0 0 .1  0 0 0 1 0" result="outline"/>
    <feGaussianBlur in="SourceAlpha" stdDeviation="1" result="soft"/>
    <feOffset in="soft" dx="-2.5" dy="-2.5"/><feComposite in="SourceAlpha" operator="out"/>
    <feComponentTransfer result="shade"><feFuncA type="linear" slope=".22"/></feComponentTransfer>
    <feOffset in="soft" dx="2" dy="2"/><feComposite in="SourceAlpha" operator="out"/>
    <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 .95  0 0 0 .4 0" result="light"/>
    <feMerge>
      <feMergeNode in="shadow"/><feMergeNode in="outline"/><feMergeNode in="wall"/><feMergeNode in="SourceGraphic"/>
      <feMergeNode in="shade"/><feMergeNode in="light"/>
    </feMerge>
  </filter>
  <filter id="mid" x="-50%" y="-50%" width="300%" height="400%" color-interpolation-filters="sRGB">
    <feMorphology in="SourceGraphic" operator="dilate" radius=".01 7"/><feOffset dy="7" result="block"/>
    <feMorphology operator="dilate" radius="6 .01"/><feGaussianBlur stdDeviation="2.2"/><feOffset dx="7" dy="5"/>
    <feColorMatrix values="0 0 0 0 .02  0 0 0 0 .03  0 0 0 0 .07  0 0 0 .55 0" result="shadow"/>
    <feGaussianBlur in="block" stdDeviation="6 2"/><feOffset dx="-7" dy="-2"/>
    <feColorMatrix values="0 0 0 .33 .27  0 0 0 .33 .29  0 0 0 .31 .35  0 0 0 0 1"/>
    <feComposite in2="block" operator="arithmetic" k1="1" result="wall"/>
    <feMorphology in="block" operator="dilate" radius=".6"/><feColorMatrix values="0 0 0 0 .06  0 0 0 0 .08  0 0 0 0 .1  0 0 0 1 0" result="outline"/>
    <feGaussianBlur in="SourceAlpha" stdDeviation="1" result="soft"/>
    <feOffset in="soft" dx="-2.5" dy="-2.5"/><feComposite in="SourceAlpha" operator="out"/>
    <feComponentTransfer result="shade"><feFuncA type="linear" slope=".22"/></feComponentTransfer>
    <feOffset in="soft" dx="2" dy="2"/><feComposite in="SourceAlpha" operator="out"/>
    <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 .95  0 0 0 .4 0" result="light"/>
    <feMerge>
      <feMergeNode in="shadow"/><feMergeNode in="outline"/><feMergeNode in="wall"/><feMergeNode in="SourceGraphic"/>
      <feMergeNode in="shade"/><feMergeNode in="light"/>
    </feMerge>
  </filter>
  <filter id="tall" x="-50%" y="-50%" width="300%" height="400%" color-interpolation-filters="sRGB">
    <feMorphology in="SourceGraphic" operator="dilate" radius=".01 13"/><feOffset dy="13" result="block"/>
    <feMorphology operator="dilate" radius="12 .01"/><feGaussianBlur stdDeviation="3.0"/><feOffset dx="13" dy="8"/>
    <feColorMatrix values="0 0 0 0 .02  0 0 0 0 .03  0 0 0 0 .07  0 0 0 .55 0" result="shadow"/>
    <feGaussianBlur in="block" stdDeviation="6 2"/><feOffset dx="-7" dy="-2"/>
    <feColorMatrix values="0 0 0 .33 .27  0 0 0 .33 .29  0 0 0 .31 .35  0 0 0 0 1"/>
    <feComposite in2="block" operator="arithmetic" k1="1" result="wall"/>
    <feMorphology in="block" operator="dilate" radius=".6"/><feColorMatrix values="0 0 0 0 .06  0 0 0 0 .08  0 0 0 0 .1  0 0 0 1 0" result="outline"/>
    <feGaussianBlur in="SourceAlpha" stdDeviation="1" result="soft"/>
    <feOffset in="soft" dx="-2.5" dy="-2.5"/><feComposite in="SourceAlpha" operator="out"/>
    <feComponentTransfer result="shade"><feFuncA type="linear" slope=".22"/></feComponentTransfer>
    <feOffset in="soft" dx="2" dy="2"/><feComposite in="SourceAlpha" operator="out"/>
    <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 .95  0 0 0 .4 0" result="light"/>
    <feMerge>
      <feMergeNode in="shadow"/><feMergeNode in="outline"/><feMergeNode in="wall"/><feMergeNode in="SourceGraphic"/>
      <feMergeNode in="shade"/><feMergeNode in="light"/>
    </feMerge>
  </filter>
  <!-- Trampled earth round a slab. -->
  <filter id="pad" x="-20%" y="-20%" width="140%" height="140%" color-interpolation-filters="sRGB">
    <feTurbulence type="fractalNoise" baseFrequency=".08" numOctaves="2" result="noise"/>
    <feMorphology in="SourceAlpha" operator="dilate" radius="5"/><feGaussianBlur stdDeviation="2.5"/>
    <feDisplacementMap in2="noise" scale="12" xChannelSelector="R" yChannelSelector="G"/>
    <feColorMatrix values="0 0 0 0 .25  0 0 0 0 .2  0 0 0 0 .14  0 0 0 .6 0"/><feComposite in="SourceGraphic"/>
  </filter>
  <filter id="worn" x="-30%" y="-30%" width="160%" height="160%" color-interpolation-filters="sRGB">
    <feTurbulence type="fractalNoise" baseFrequency=".03" numOctaves="3" seed="3"/>
    <feColorMatrix values=".45 0 0 0 .74  .47 0 0 0 .72  .55 0 0 0 .66  0 0 0 0 1"/>
    <feComposite in2="SourceGraphic" operator="arithmetic" k1="1"/>
  </filter>
  <filter id="billow" x="-30%" y="-30%" width="160%" height="160%" color-interpolation-filters="sRGB">
    <feTurbulence type="fractalNoise" baseFrequency=".09" numOctaves="3" seed="7"/>
    <feDisplacementMap in="SourceGraphic" scale="17" xChannelSelector="R" yChannelSelector="G"/>
  </filter>
  <!-- Turns grey into fire: white is the hottest, and black has cooled to smoke. -->
  <filter id="blaze" x="-30%" y="-30%" width="160%" height="160%" color-interpolation-filters="sRGB">
    <feTurbulence type="fractalNoise" baseFrequency=".1" numOctaves="3" seed="4"/>
    <feDisplacementMap in="SourceGraphic" scale="13" xChannelSelector="R" yChannelSelector="G" result="heat"/>
    <feTurbulence type="turbulence" baseFrequency=".075" numOctaves="3" seed="9"/>
    <feColorMatrix values="0 0 0 1.3 .5  0 0 0 1.3 .5  0 0 0 1.3 .5  0 0 0 0 1"/><feComposite in2="heat" operator="arithmetic" k1="1"/>
    <feComponentTransfer>
      <feFuncR type="table" tableValues=".13 .24 .72 .98 1 1 1"/><feFuncG type="table" tableValues=".12 .18 .2 .45 .72 .92 1"/>
      <feFuncB type="table" tableValues=".12 .16 .06 .08 .2 .55 .95"/>
    </feComponentTransfer>
  </filter>
  <radialGradient id="heat">
    <stop stop-color="#fff"/><stop offset=".45" stop-color="#ddd"/><stop offset=".8" stop-color="#777"/><stop offset="1" stop-color="#333" stop-opacity="0"/>
  </radialGradient>

  <g id="duct"><circle r="13" class="steel"/><circle r="10.5" class="hole"/></g>
  <g id="box"><path class="rust" d="M-8-7H8V7H-8z"/><path class="seam" d="M-4-7V7M0-7V7M4-7V7"/></g>
  <g id="drum"><circle class="amber" r="5"/><circle class="seam" r="3"/></g>
  <g id="crystal" stroke="#6b3604" stroke-width=".7" stroke-linejoin="round">
    <path d="M0 6l-8-5-1-21 9-12z" fill="#ffe9a0"/><path d="M0 6l8-5 1-21-9-12z" fill="#d67a10"/>
    <path d="M0 6l-3.5-3v-21L0-32l3.5 14V3z" fill="#ffc22e" stroke="none"/><path d="M-9-20l5.5 2L0-32z" fill="#fffbe6" stroke="none"/>
    <path d="M-8 1l8 5 8-5v-7L0-2l-8-4z" fill="#8a4304" fill-opacity=".4" stroke="none"/>
  </g>
  <g id="stone" stroke="#2c2925" stroke-width=".8" stroke-linejoin="round">
    <path d="M-17 4l3-14 12-7 13 4 6 12-2 11-14 6-13-3z" fill="#6a6259"/>
    <g stroke="none">
      <path d="M-14-10l12-7 13 4-2 10-12 4z" fill="#b5aa99"/><path d="M-17 4l3-14L-3 1l-9 12z" fill="#91877a"/>
      <path d="M11-13l6 12-2 11L9-3z" fill="#56514d"/><path d="M9-3l6 13-14 6z" fill="#494644"/>
    </g>
  </g>
</defs>
