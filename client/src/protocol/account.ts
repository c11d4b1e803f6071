// Written by scripts/client_types.py from the server's models. Do not edit.

export interface BotToken {
  id: string;
  name: string;
  created_at: number;
}

export interface BotTokens {
  items: BotToken[];
}

export interface Credentials {
  login: string;
  password: string;
}

export interface LinkToken {
  token: string;
}

export const MAX_BOT_TOKENS = 20;

export const MAX_PASSWORD_CHARACTERS = 256;

export const MIN_PASSWORD_CHARACTERS = 8;

export interface NewBotToken {
  id: string;
  name: string;
  created_at: number;
  token: string;
}

export interface NewCredentials {
  login: string;
  password: string;
  current_password: string | null;
}

export interface OneUseLink {
  url: string;
  qr: string[];
  expires_at: number;
  local_only: boolean;
}
