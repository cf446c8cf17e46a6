<!-- Included by every picture. Pure magenta, however shaded, becomes the seat's colour. Units face right. -->
<defs xmlns="http://www.w3.org/2000/svg">
  <style>
    .light, .steel, .dark, .team, .glass, .amber, .slab { stroke: #12161c; stroke-width: 1.3; stroke-linejoin: round }
    .light { fill: #d5dce3 } .steel { fill: #8d99a6 } .dark { fill: #414b58 } .slab { fill: #6b7076 }
    .team { fill: #f0f } .glass { fill: url(#glass) } .amber { fill: #f7b733 } .hole { fill: #14181e }
    .seam { fill: none; stroke: #000; stroke-opacity: .4; stroke-width: 1 }
    .round > * { filter: url(#round) } .raised > * { filter: url(#raised) }
    .symbol { fill: none; stroke: #fff; stroke-width: 5; stroke-linecap: round; stroke-linejoin: round }
    .icon { fill: #f0f; stroke: #0b0e12; stroke-opacity: .8; stroke-width: 4; stroke-linejoin: round; paint-order: stroke }
  </style>
  <radialGradient id="glass" cx=".38" cy=".34" r=".75">
    <stop stop-color="#eaffff"/><stop offset=".4" stop-color="#58d6f5"/><stop offset="1" stop-color="#0f5578"/>
  </radialGradient>
  <radialGradient id="shine" cx=".35" cy=".3" r=".8">
    <stop stop-color="#fff" stop-opacity=".55"/><stop offset=".45" stop-color="#fff" stop-opacity="0"/>
    <stop offset=".5" stop-opacity="0"/><stop offset="1" stop-opacity=".55"/>
  </radialGradient>
  <radialGradient id="glow">
    <stop stop-color="#fff"/><stop offset=".35" stop-color="#fff" stop-opacity=".5"/>
    <stop offset="1" stop-color="#fff" stop-opacity="0"/>
  </radialGradient>
  <pattern id="tread" width="4" height="4" patternUnits="userSpaceOnUse">
    <path d="M0 0h4v4H0z" fill="#181b20"/><path d="M0 0h2.4v4H0z" fill="#474d56"/>
  </pattern>
  <pattern id="hazard" width="10" height="10" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <path d="M0 0h10v10H0z" fill="#1c1f24"/><path d="M0 0h5v10H0z" fill="#f7b733"/>
  </pattern>
  <pattern id="plates" width="32" height="32" patternUnits="userSpaceOnUse">
    <path d="M0 0h32v32H0z" fill="#666c73"/><path d="M.5 32V.5H32" fill="none" stroke="#4f555c"/>
  </pattern>
  <!-- Lit from straight above, so that it looks right at any heading. -->
  <filter id="round" x="-60%" y="-60%" width="220%" height="220%" color-interpolation-filters="sRGB">
    <feGaussianBlur in="SourceAlpha" stdDeviation="1.6" result="soft"/>
    <feComposite in="SourceAlpha" in2="soft" operator="out" result="rim"/>
    <feComponentTransfer in="soft" result="shade"><feFuncA type="linear" slope=".55"/></feComponentTransfer>
    <feMerge><feMergeNode in="shade"/><feMergeNode in="SourceGraphic"/><feMergeNode in="rim"/></feMerge>
  </filter>
  <!-- Lit from the top left, with a side wall and a shadow. -->
  <filter id="raised" x="-60%" y="-60%" width="240%" height="240%" color-interpolation-filters="sRGB">
    <feGaussianBlur in="SourceAlpha" stdDeviation="2.5"/><feOffset dx="4" dy="7"/>
    <feComponentTransfer result="shadow"><feFuncA type="linear" slope=".5"/></feComponentTransfer>
    <feOffset in="SourceGraphic" dy="4"/>
    <feColorMatrix values=".4 0 0 0 0  0 .41 0 0 0  0 0 .46 0 0  0 0 0 1 0" result="wall"/>
    <feGaussianBlur in="SourceAlpha" stdDeviation="1.6" result="soft"/>
    <feOffset in="soft" dx="-2.5" dy="-2.5"/><feComposite in="SourceAlpha" operator="out"/>
    <feComponentTransfer result="shade"><feFuncA type="linear" slope=".35"/></feComponentTransfer>
    <feOffset in="soft" dx="2" dy="2"/><feComposite in="SourceAlpha" operator="out"/>
    <feColorMatrix values="0 0 0 0 1  0 0 0 0 1  0 0 0 0 1  0 0 0 .35 0" result="light"/>
    <feMerge>
      <feMergeNode in="shadow"/><feMergeNode in="wall"/><feMergeNode in="SourceGraphic"/>
      <feMergeNode in="shade"/><feMergeNode in="light"/>
    </feMerge>
  </filter>
  <filter id="billow" x="-30%" y="-30%" width="160%" height="160%" color-interpolation-filters="sRGB">
    <feTurbulence type="fractalNoise" baseFrequency=".09" numOctaves="3" seed="7"/>
    <feDisplacementMap in="SourceGraphic" scale="17" xChannelSelector="R" yChannelSelector="G"/>
  </filter>
  <g id="fan">
    <circle r="12" class="dark"/><circle r="9.5" class="hole"/>
    <path d="M0 0l9-3v6zl-9 3v-6zl3 9h-6zl-3-9h6z" fill="#8d99a6" transform="rotate(25)"/><circle r="2.4" class="light"/>
  </g>
  <g id="crystal" stroke="#5a3305" stroke-width="1" stroke-linejoin="round">
    <path d="M0 6l-9-7 1-20 8-11z" fill="#ffe58a"/><path d="M0 6l9-7-1-20-8-11z" fill="#e8921a"/>
    <path d="M0 6l-3.5-7v-19L0-32l3.5 12v19z" fill="#ffc53d" stroke="none"/>
  </g>
</defs>
