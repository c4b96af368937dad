import { expect, test } from "vitest";
import { InvalidRedisUrl, readAddress } from "./address.ts";

test("a Sentinel URL names the Sentinels, the primary, the database and both logins", () => {
  const url =
    "redis+sentinel://app:p%40ss@one:5000,[::1],three/shop/2?sentinelUsername=eye&sentinelPassword=a+b%26";
  expect(readAddress(url)).toEqual({
    options: {
      sentinels: [
        { host: "one", port: 5000 },
        { host: "::1", port: 26379 },
        { host: "three", port: 26379 },
      ],
      name: "shop",
      db: 2,
      username: "app",
      password: "p@ss",
      sentinelUsername: "eye",
      sentinelPassword: "a+b&",
    },
  });
});

test.each([
  "redis+sentinel://:secret@one:26379",
  "redis+sentinel://:secret@one,/shop",
  "redis+sentinel://:secret@one:port/shop",
  "redis+sentinel://:secret@one/shop/first",
  "redis+sentinel://:secret%@one/shop",
  "redis+sentinel://one/shop?password=secret",
  "redis://:secret@one:26379,two:26379",
])("%s is refused without quoting its password", (url) => {
  expect(() => readAddress(url)).toThrow(InvalidRedisUrl);
  expect(() => readAddress(url)).not.toThrow("secret");
});
