/** What web/wasm compiles to, in lower-case hexadecimal. web/build embeds it. */
declare module 'solid2d.wasm' {
  const hex: string;
  export default hex;
}
