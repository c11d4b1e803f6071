// Written by scripts/client_types.py from the server's models. Do not edit.
export type { GivenRole } from "./models";
export type { Id } from "./models";
export type { Link } from "./models";
export const MAX_ROLE_LINKS = 200;
export type { MadeRoleLink } from "./models";
export type { NewRoleLink } from "./models";
export type { Role } from "./models";
export type { RoleLink } from "./models";
export type { RoleLinks } from "./models";
export type { RoleSession } from "./models";
